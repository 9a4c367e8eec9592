import pytest


@pytest.mark.slow
def test_long_loops_are_fused_without_a_compiler():
    """This rests on a function inside PyTensor, and fails if that moves or loses its effect."""
    import pytensor.tensor as pt
    from pytensor.graph import FunctionGraph
    from pytensor.tensor.rewriting.elemwise import FusionOptimizer

    from smallsample.inference.nuts import numba_only

    inputs = [pt.vector() for _ in range(40)]
    graph = FunctionGraph(inputs, [sum(map(pt.exp, inputs[1:]), inputs[0])])
    with numba_only():
        FusionOptimizer().rewrite(graph)
    assert len(graph.apply_nodes) == 1
