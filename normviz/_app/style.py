"""The look of the widgets, to match the figures."""

from PySide6.QtGui import QColor, QFont, QPalette
from PySide6.QtWidgets import QApplication, QWidget

from normviz._views.kit.theme import Theme

Role = QPalette.ColorRole


def _outlines(theme: Theme) -> str:
    """Fusion outlines a control in a darker shade of the panel, which on a dark one cannot be seen."""
    if QColor(theme.panel).lightnessF() > 0.5:
        return ""
    return f"""
        QCheckBox::indicator:unchecked, QAbstractItemView::indicator:unchecked {{
            border: 1px solid {theme.muted}; background: {theme.paper};
        }}
        QLineEdit {{ border: 1px solid {theme.muted}; border-radius: 2px; padding: 1px; }}
        MarkupBox {{ border: 1px solid {theme.muted}; border-radius: 2px; }}
        QRadioButton::indicator:unchecked {{ border: 1px solid {theme.muted}; border-radius: 7px; }}
        QAbstractSpinBox QLineEdit {{ border: none; padding: 0; }}
        QLineEdit:focus, QCheckBox::indicator:unchecked:focus {{ border-color: {theme.loss}; }}
    """


def apply_theme(window: QWidget, theme: Theme) -> None:
    # On pure black Fusion's shading comes to nothing, so buttons get a face of their own.
    face = QColor(theme.faint).darker(260) if theme.panel == theme.paper else QColor(theme.panel)
    palette = QPalette(face, QColor(theme.panel))
    for colour, roles in (
        (theme.ink, (Role.WindowText, Role.Text, Role.ButtonText, Role.ToolTipText)),
        (theme.paper, (Role.Base, Role.HighlightedText, Role.ToolTipBase)),
        (theme.loss, (Role.Highlight, Role.Accent, Role.Link)),
        (theme.muted, (Role.PlaceholderText,)),
    ):
        for role in roles:
            palette.setColor(role, QColor(colour))
    for role in (Role.WindowText, Role.Text, Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, QColor(theme.muted))
    QApplication.setPalette(palette)
    font = theme.font()
    font.setHintingPreference(QFont.HintingPreference.PreferDefaultHinting)
    QApplication.setFont(font)
    window.setStyleSheet(f"""
        {_outlines(theme)}
        QMainWindow::separator {{ background: {theme.faint}; width: 3px; height: 3px; }}
        QMainWindow::separator:hover {{ background: {theme.loss}; }}
        #title_bar QLabel, #alpha_name {{ font-weight: 600; }}
        #title_bar QLabel#badge {{ color: {theme.penalty}; font-weight: normal; padding-left: 10px; }}
        #title_bar QToolButton, #note {{ color: {theme.muted}; font-size: {theme.font(12).pixelSize()}px; }}
        #title_bar QToolButton#compare_button {{ color: {theme.loss}; }}
        #model_table QHeaderView::section, #scores_table QHeaderView::section {{
            color: {theme.muted}; background: {theme.paper}; border: none; padding: 0 3px;
            border-bottom: 1px solid {theme.faint}; font-size: {theme.font(12).pixelSize()}px;
        }}
        #advice {{ background: {theme.paper}; border-left: 3px solid {theme.penalty}; }}
        #advice QLabel {{ font-size: {theme.font(12).pixelSize()}px; padding-left: 3px; }}
        #remedy {{
            font-size: {theme.font(12).pixelSize()}px; color: {theme.loss}; background: {theme.paper};
            border: 1px solid {theme.loss}; border-radius: 3px; padding: 1px 6px;
        }}
        #remedy:hover, #remedy:focus {{ color: {theme.paper}; background: {theme.loss}; }}
        #scores_table QHeaderView::section {{ border-top: 1px solid {theme.faint}; }}
        #optimality:enabled {{ color: {theme.penalty}; }}
        #gallery_button, #gallery_main {{
            background: {theme.loss}; color: {theme.paper};
            border-radius: 4px; padding: 3px 10px; font-weight: 600;
        }}
        #gallery_button {{ margin-right: 8px; }}
        #workspace {{ border: none; border-bottom: 3px solid transparent; padding: 3px 3px 1px; }}
        #workspace[popupMode="1"] {{ padding-right: 14px; }}
        #workspace::menu-button {{ border: none; width: 14px; }}
        #workspace:hover, #workspace::menu-button:hover {{ background: {theme.faint}; }}
        #workspace:checked {{ color: {theme.loss}; background: {theme.paper}; border-color: {theme.loss}; }}
        #example_button {{
            color: {theme.loss}; border: 1px solid {theme.loss}; border-radius: 4px;
            padding: 2px 4px; margin-right: 4px;
        }}
        #fold {{ border: none; color: {theme.loss}; background: transparent; }}
        #fold:focus {{ text-decoration: underline; }}
        #gallery_page {{ background: {theme.panel}; }}
        #gallery_heading, #gallery_question {{ font-weight: 600; }}
        #gallery_main {{ padding: 7px 10px; margin: 6px 0; border: 2px solid {theme.loss}; }}
        #gallery_link {{ border: none; padding: 6px 4px; text-align: left; color: {theme.loss}; }}
        #gallery_link:hover, #gallery_link:focus {{ background: {theme.paper}; }}
        #gallery_card {{ background: {theme.paper}; border: 2px solid {theme.faint}; border-radius: 6px; }}
        #gallery_card:hover, #gallery_card:focus {{ border-color: {theme.loss}; }}
        #gallery_main:focus {{ border-color: {theme.ink}; }}
        QMenuBar::item {{ padding: 7px 8px; }}
        QMenuBar::item:selected {{ background: {theme.loss}; color: {theme.paper}; }}
        #player {{ background: {theme.paper}; border: none; border-right: 2px solid {theme.faint}; }}
        #player_scroller, #player_page {{ background: {theme.paper}; }}
        #player_heading {{ color: {theme.loss}; }}
        #player_count {{ color: {theme.muted}; }}
        #player_notice {{ border: none; border-left: 3px solid {theme.penalty}; padding-left: 4px; }}
        #player_next:enabled {{ background: {theme.loss}; color: {theme.paper}; border-radius: 4px; }}
        #player_next:focus {{ border: 2px solid {theme.ink}; }}
        #exercise {{ background: {theme.panel}; border: 1px solid {theme.faint}; border-radius: 6px; }}
        #progress, #toast {{
            background: {theme.paper}; border: 1px solid {theme.loss}; border-radius: 6px;
        }}
        #banner, #refusal {{
            background: {theme.paper}; border: 2px solid {theme.penalty}; border-radius: 6px;
        }}
        QSlider {{ min-height: 20px; }}
        QSlider::groove {{ height: 4px; background: {theme.faint}; border-radius: 2px; }}
        QSlider::sub-page {{ background: {theme.loss}; border-radius: 2px; }}
        QSlider::handle {{
            width: 12px; margin: -6px 0; border-radius: 8px;
            background: {theme.paper}; border: 2px solid {theme.loss};
        }}
        QSlider::handle:hover, QSlider::handle:focus {{ background: {theme.loss}; }}
    """)
