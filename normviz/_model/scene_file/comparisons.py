"""In format 1, three views each drew further penalties of their own. Those become the slide's further models.

Only a view that was on show adds any, since a further model appears in every view. That includes the
comparison which `shrinkage` and `prior` made by default: a caption may well point to it.
"""

import math
from typing import Any

Json = dict[str, Any]

_NAMED = {0: "l0", 1: "lasso", 2: "ridge", math.inf: "linf"}
_CONTOUR_SHAPES = 0, 0.5, 1, 2, 4, math.inf
_MOST_FURTHER = 2
# Format 1 never had to search the subsets of a wide table, and opening a file must not wait for that.
_MOST_COLUMNS_FOR_L0 = 12


def with_comparisons_as_models(slide: Json, table: Json) -> Json:
    """`slide` is otherwise of format 2. An option with a bad value is left for the reader to refuse."""
    options = {view: dict(chosen) for view, chosen in dict(slide.get("options", {})).items()}
    shown, (model,) = {view for column in slide["views"] for view in column}, slide["models"]
    own, wanted = _shape(model["penalty"]), []

    contour = options.get("contour", {})
    second = math.inf if contour.get("compare_p") == {"number": "inf"} else contour.get("compare_p", 2)
    if second in _CONTOUR_SHAPES:
        contour.pop("compare_p", None)
    if isinstance(layers := contour.get("layers"), list):
        kept = [layer for layer in layers if layer != "compare"]
        contour["layers"] = ["gradients" if layer == "forces" else layer for layer in kept]
        if not kept:
            del contour["layers"]
        wanted += [second] * ("compare" in layers and "contour" in shown and second in _CONTOUR_SHAPES)
    for view, shapes in (("prior", [1 if own == 2 else 2]), ("shrinkage", [2, 1, 0])):
        if isinstance(compared := options.get(view, {}).get("compare", True), bool):
            options.get(view, {}).pop("compare", None)
            wanted += shapes * (compared and view in shown)

    further = [p for p in dict.fromkeys(wanted) if p != own and (p or _is_narrow(slide, table))]
    models = [model, *(model | {"penalty": _penalty(p)} for p in further[:_MOST_FURTHER])]
    # The link puts the others at the first one's training loss.
    return slide | {"options": options, "models": models, "leader": 0 if further else None}


def _shape(penalty: Json) -> float | None:
    """The p of its ball, if it has one."""
    if penalty["id"] == "elastic-net":
        return {0: 2, 1: 1}.get(dict(penalty["parameters"]).get("l1_ratio", 0.5))
    return next((p for p, id in _NAMED.items() if id == penalty["id"]), dict(penalty["parameters"]).get("p"))


def _penalty(p: float) -> Json:
    return {"id": _NAMED[p]} if p in _NAMED else {"id": "lp", "parameters": {"p": p}}


def _is_narrow(slide: Json, table: Json) -> bool:
    selection = slide["subject"]["selection"]
    if selection["keep"] is not None:
        return len(selection["keep"]) <= _MOST_COLUMNS_FOR_L0
    inputs = sum(max(len(column["levels"]) - 1, 1) for column in table["columns"]) - 1
    degree = min(selection["degree"] or table["degree"], _MOST_COLUMNS_FOR_L0 + 1)
    return math.comb(inputs + degree, degree) - 1 <= _MOST_COLUMNS_FOR_L0
