from tests.app.soak import soak


def test_a_short_soak(open_window, tmp_path):
    """An exception, a logged error or a Qt warning fails it too."""
    app, checked = open_window(), []
    soak(app, 300, seed=1, folder=tmp_path, report=checked.append)
    assert checked[-1] == 300 and app.window.isVisible()
