"""The default workspace's three plots in matplotlib. Run alone, it is what our start is raced against."""

import numpy as np


class PeerPlots:
    """Built once and updated in place, as a careful user of matplotlib would. It loads nothing of normviz."""

    def __init__(self, figure, Z, y, alphas, weights):
        from matplotlib.collections import LineCollection

        self.figure, self.alphas, self.weights = figure, alphas, weights
        axes = figure.subplot_mosaic([["contour", "path"], ["contour", "bars"]])
        self.contour, self._pair = axes["contour"], np.sort(np.argsort(-np.abs(weights[-1]))[:2])
        self._Z, self._y, self._reach = Z, y - y.mean(), 1.4 * np.abs(weights).max()
        self.contour.plot(*weights[:, self._pair].T, "--")
        self.contour.set(
            xlim=(-self._reach, self._reach),
            ylim=(-self._reach, self._reach),
            aspect=1,
            xlabel="w1",
            ylabel="w2",
        )
        self._ball, self._point = (
            self.contour.fill([0], [0], alpha=0.3)[0],
            self.contour.plot([0], [0], "o")[0],
        )
        self._rings = None
        axes["path"].add_collection(
            LineCollection([np.column_stack([np.log10(alphas), each]) for each in weights.T])
        )
        axes["path"].autoscale()
        axes["path"].set(xlabel="log alpha", ylabel="coefficient")
        self._cursor = axes["path"].axvline(np.log10(alphas[0]))
        self._bars = axes["bars"].vlines(
            np.arange(Z.shape[1]), 0, weights[-1], linewidth=min(20, 300 / Z.shape[1])
        )

        self._add_words(axes)

    def _add_words(self, axes):
        """The names, counts, values, sentences and keys that our figures carry."""
        path, bars, weights, x = axes["path"], axes["bars"], self.weights, np.log10(self.alphas)
        self._axes, self._leaders = axes, np.argsort(-np.abs(weights[-1]))[:10]
        for column in self._leaders:
            path.plot(x, weights[:, column], linewidth=2)
            path.annotate(f"x{column}", (x[-1], weights[-1, column]), (-30, 0), textcoords="offset points")
        counts = path.secondary_xaxis("top", xlabel="non-zero coefficients")
        counts.set_xticks(x[::10], np.count_nonzero(weights[::10], axis=1))
        self._dots = path.plot(x[:1].repeat(len(self._leaders)), weights[0, self._leaders], "o")[0]
        self._tag, self._name = path.text(x[0], weights.max(), ""), self.contour.text(0, 0, "solution")
        self._values = [bars.text(column, 0, "") for column in self._leaders]
        bars.plot(weights[-1], "x", label="unpenalised")
        bars.set(xlabel="column", ylabel="coefficient")
        self._bars.set_label("now")
        bars.legend(loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=2)
        marks = [self._ball, self._point, *self.contour.lines[:1]]
        self.contour.legend(
            marks,
            ["ball", "solution", "all solutions"],
            loc="upper center",
            bbox_to_anchor=(0.5, -0.06),
            ncols=3,
        )

    def show(self, row):
        w, pair, axis = self.weights[row], self._Z[:, self._pair], np.linspace(-self._reach, self._reach, 60)
        steps = np.stack(np.meshgrid(axis, axis), axis=-1) - w[self._pair]
        losses = (steps @ (pair.T @ pair) * steps).sum(axis=-1) / 2 - steps @ ((self._y - self._Z @ w) @ pair)
        if self._rings is not None:
            self._rings.remove()
        self._rings = self.contour.contour(axis, axis, losses, 8)
        self._ball.set_xy(np.abs(w[self._pair]).sum() * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]]))
        self._point.set_data(*w[self._pair, None])
        self._cursor.set_xdata([np.log10(self.alphas[row])] * 2)
        self._bars.set_segments([[(place, 0), (place, each)] for place, each in enumerate(w)])
        self._dots.set_data([np.log10(self.alphas[row])] * len(self._leaders), w[self._leaders])
        self._tag.set(x=np.log10(self.alphas[row]), text=f"alpha = {self.alphas[row]:.3g}")
        self._name.set_position(w[self._pair])
        for text, column in zip(self._values, self._leaders, strict=True):
            text.set(y=w[column], text=f"{w[column]:.3g}")
        for axes in self._axes.values():
            axes.set_title(
                f"At alpha = {self.alphas[row]:.3g} the model uses {np.count_nonzero(w)} features.",
                loc="left",
            )
        self.figure.canvas.draw()


def main():
    import matplotlib

    matplotlib.use("QtAgg")
    import matplotlib.pyplot as plt
    from sklearn.datasets import load_diabetes
    from sklearn.linear_model import lasso_path

    X, y = load_diabetes(return_X_y=True)
    Z = (X / X.std(axis=0))[:, [2, 7]]
    alphas, weights, _ = lasso_path(Z, y - y.mean())
    figure = plt.figure(figsize=(19.2, 10.8))
    plots = PeerPlots(figure, Z, y, alphas, weights.T)
    plt.show(block=False)
    plots.show(10)
    figure.canvas.flush_events()
    print("shown", flush=True)


if __name__ == "__main__":
    main()
