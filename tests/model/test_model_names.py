import pytest

from normviz._engine.losses import make_loss
from normviz._engine.penalties import Lp, Ridge, make_penalty
from normviz._model.model_names import model_names
from normviz._model.scene import Model


@pytest.mark.parametrize(
    ("models", "names"),
    [
        ([Model(), Model(penalty=Ridge()), Model(penalty=Lp(0.5))], ("Lasso (L1)", "Ridge (L2)", "L0.5")),
        ([Model(), Model(loss=make_loss("huber"))], ("Lasso (L1)", "Lasso (L1), Huber loss")),
        ([Model(penalty=make_penalty("mcp", gamma=gamma)) for gamma in (2, 5)], ("MCP, γ = 2", "MCP, γ = 5")),
        ([Model(), Model(alpha=1.0)], ("Lasso (L1) #1", "Lasso (L1) #2")),
    ],
)
def test_models_are_named_by_what_tells_them_apart(models, names):
    assert model_names(models) == names
