"""No modules import each other in a circle, even inside functions or for types alone."""

import grimp

SYNTAX_TREE = "kfdsl.language.ast."  # constructs hold one another, so their types are recursive


def circles(graph):
    """Each largest set of modules that all lead to one another."""
    reached = {module: graph.find_upstream_modules(module) for module in graph.modules}
    groups = {
        frozenset({module, *(other for other in others if module in reached[other])})
        for module, others in reached.items()
    }
    return sorted((set(group) for group in groups if len(group) > 1), key=min)


def test_no_circle_outside_the_syntax_tree():
    found = circles(grimp.build_graph("kfdsl", cache_dir=None))
    assert [each for each in found if not all(module.startswith(SYNTAX_TREE) for module in each)] == []


def test_a_circle_is_found_through_a_function_and_an_import_for_types(tmp_path, monkeypatch):
    modules = {
        "__init__": "",
        "one": "import ring.two",
        "two": "def later():\n    import ring.three",
        "three": "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    import ring.one",
        "outside": "import ring.one",
    }
    (tmp_path / "ring").mkdir()
    for name, text in modules.items():
        (tmp_path / "ring" / f"{name}.py").write_text(text)
    monkeypatch.syspath_prepend(tmp_path)
    assert circles(grimp.build_graph("ring", cache_dir=None)) == [{"ring.one", "ring.two", "ring.three"}]
