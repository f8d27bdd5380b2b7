// Takes away what Safari 15.0 or Chrome 96 lacks.

const NEWER = [
  [Array.prototype, "at findLast findLastIndex toReversed toSorted toSpliced with"],
  [String.prototype, "at"],
  [Object, "groupBy hasOwn"],
  [Map, "groupBy"],
  [Promise, "withResolvers"],
  [Set.prototype, "union intersection difference symmetricDifference isSubsetOf isSupersetOf isDisjointFrom"],
  [Object.getPrototypeOf(Object.getPrototypeOf([].keys())), "map filter find some every flatMap forEach reduce toArray"],
  [HTMLDialogElement.prototype, "showModal close open"],
  [window, "structuredClone Notification"],
];
for (const [owner, names] of NEWER) for (const name of names.split(" ")) Reflect.deleteProperty(owner, name);
