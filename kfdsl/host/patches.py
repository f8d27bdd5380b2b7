"""What a page needs to turn its last view into the next. `static/js/host/patches.js` applies it.

A patch is one of three things. An object has patches for the keys or indexes that changed. A list holds one
object or list, which replaces the old value whole. Anything else is the new value itself. The order
of an object's keys is not kept.
"""


def patch_between(old: object, new: object) -> object:
    # Parts that both share are not looked into, as Python compares containers' items by identity first.
    if isinstance(old, dict) and isinstance(new, dict) and old.keys() == new.keys():
        triples = zip(new, map(old.get, new), new.values(), strict=True)
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        triples = zip(range(len(new)), old, new, strict=True)
    else:
        return [new] if isinstance(new, dict | list | tuple) else new
    return {key: patch_between(was, now) for key, was, now in triples if was is not now and was != now}
