"""The text of scripts that repeat a fit with scikit-learn or glmnet. A file each says what that tool can do."""
