from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_in_a_cycle():
    """grimp also counts imports inside functions and under TYPE_CHECKING. A cycle raises, and is named."""
    graph = grimp.build_graph("normviz", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    order = list(TopologicalSorter(imports).static_order())
    assert order.index("normviz._engine.path") < order.index("normviz._app.window")
