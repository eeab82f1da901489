"""The text of scripts that repeat a fit with scikit-learn or glmnet."""
