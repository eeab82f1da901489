"""An R script. glmnet takes row weights, an offset and penalty factors under each of its families."""

from normviz._engine.conventions import GLMNET_FAMILIES, glmnet_settings
from normviz._model.script_text.fit import Fit, row_columns

_SCRIPT = """# {title} at normviz's alpha = {alpha!r}, with glmnet.
library(glmnet)

# The data lies beside this script, whether it is sourced or run by Rscript.
sourced <- unlist(lapply(rev(sys.frames()), function(frame) frame$ofile))
run <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
script <- c(sourced, gsub("~+~", " ", run, fixed = TRUE), ".")[1]
table <- read.csv(file.path(dirname(script), {data}), check.names = FALSE, encoding = "UTF-8")
{columns}
# The penalty acts on the coefficients of Z. A constant column gets 0.
varies <- apply(X, 2, function(column) any(column != column[1]))
average <- {average}
centred <- sweep(X, 2, average(X))
scales <- {scales}
Z <- sweep(centred, 2, varies / scales, "*")

# {remark}
lambda <- {strength!r}
{factors}# glmnet wants two columns or more, and is surest when it is led down to its lambda.
fit_with <- function(...) {{
  glmnet(cbind(Z, 0), y, family = "{family}", alpha = {mix!r}, lambda = unique(lambda * 2^(8:0)),
         {arguments}standardize = FALSE, ...)
}}
if ("control" %in% names(formals(glmnet))) {{  # glmnet 5 and later
  fit <- fit_with(control = list(thresh = 1e-20, maxit = 1e8))
}} else {{
  fit <- fit_with(thresh = 1e-20, maxit = 1e8)
}}

last <- length(fit$lambda)
coefficients <- fit$beta[seq_len(ncol(X)), last] / scales  # in the data's own units
intercept <- unname(fit$a0[last] - sum(average(X) * coefficients))
print(c(intercept = intercept, coefficients))
"""
_RESCALING = """# glmnet rescales its factors to average 1, which lambda must undo.
lambda <- lambda * mean(c(factors, 1))
"""


def glmnet_script(fit: Fit) -> str:
    problem = fit.problem
    if (family := GLMNET_FAMILIES.get(problem.loss.id)) is None:
        raise fit.unknown_loss("glmnet", list(GLMNET_FAMILIES))
    factor, mix = glmnet_settings(problem, fit.l1_share("glmnet"))
    remark = "glmnet's lambda is alpha, and its alpha is the share r of L1."
    if problem.loss.quadratic:
        remark = (
            "glmnet scales y by its deviation s: lambda = alpha * (r + (1 - r) * s), for a share r of L1."
        )
    places = {name: problem.columns + place for place, name in enumerate(row_columns(problem), 1)}
    columns = [f"table <- table[table[[{places['weights']}]] > 0, ]"] if fit.weighted else []
    columns += [f"X <- as.matrix(table[1:{problem.columns}])"]
    columns += [f"{name} <- table[[{place}]]" for name, place in places.items()]
    arguments = [f"{name} = {name}" for name in places if name != "y"]
    if fit.factors:
        arguments.append("penalty.factor = c(factors, 1)")
    return _SCRIPT.format(
        columns="".join(f"{line}\n" for line in columns),
        average="function(A) colSums(weights * A) / sum(weights)" if fit.weighted else "colMeans",
        scales="ifelse(varies, sqrt(average(centred^2)), 1)" if problem.standardize else "1",
        remark=remark,
        strength=factor * fit.alpha,
        factors=fit.listed_factors("<- c(", ")") + _RESCALING if fit.factors else "",
        family=family,
        mix=mix,
        arguments="".join(f"{argument}, " for argument in arguments),
        **fit.words,
    )
