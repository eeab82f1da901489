"""The substance of figures 6.4 to 6.13 of An Introduction to Statistical Learning, by public calls alone.

python docs/textbook_figures.py [FOLDER [ENDING]]
"""

import sys
from pathlib import Path

import normviz

DENSE = "sample:sparse:rows=50,columns=45,relevant=45,noise=10,correlation=0"
SPARSE = "sample:sparse:rows=50,columns=45,relevant=2,noise=1,correlation=0"
TWO_COLUMNS = {"data": "sample:diabetes", "keep": ["bmi", "s4"]}
NEAR_THE_BEST = 2e-5, 0.06
PATHS = ["path", ("path", {"against": "ratio"})]


def errors(against: str, top: float) -> tuple[str, dict[str, object]]:
    """The panel of bias², variance and the error on new rows."""
    return "resample", {"against": against, "new_rows": True, "panel": 2, "samples": 100, "ylim": (0, top)}


FIGURES = {
    "6.4": {"data": "sample:credit", "penalty": "ridge", "views": PATHS},
    "6.5": {
        "data": DENSE,
        "penalty": "ridge",
        "alpha": "min",
        "views": [errors("alpha", 500), errors("ratio", 500)],
    },
    "6.6": {"data": "sample:credit", "views": PATHS},
    "6.7": {**TWO_COLUMNS, "alpha": 29, "compare": ["ridge"], "views": "contour"},
    "6.8": {"data": DENSE, "alpha": "min", "compare": ["ridge"], "views": [errors("explained", 400)]},
    "6.9": {"data": SPARSE, "alpha": "min", "compare": ["ridge"], "views": [errors("explained", 6)]},
    "6.10": {
        **TWO_COLUMNS,
        "penalty": "ridge",
        "alpha": 1,
        "compare": ["lasso"],
        "views": "shrinkage",
        "panel": 1,
    },
    "6.11": {**TWO_COLUMNS, "penalty": "ridge", "compare": ["lasso"], "views": [("prior", {"alone": True})]},
    "6.12": {
        "data": "sample:credit",
        "penalty": "ridge",
        "alpha": "min",
        "views": [
            ("validation", {"xlim": NEAR_THE_BEST, "ylim": (9000, 12000)}),
            ("path", {"xlim": NEAR_THE_BEST}),
        ],
    },
    "6.13": {
        "data": SPARSE,
        "alpha": "min",
        "views": [("validation", {"against": "ratio"}), ("path", {"against": "ratio"})],
    },
}


def main(folder: str = ".", ending: str = "pdf") -> None:
    for number, arguments in FIGURES.items():
        normviz.plot(**arguments).save(Path(folder, f"{number}.{ending}"), preset="paper", notation="lambda")


if __name__ == "__main__":
    main(*sys.argv[1:])
