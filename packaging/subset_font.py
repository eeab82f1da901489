"""Cut the bundled Chinese font from Debian's fonts-noto-cjk: all of GB2312, and whatever else our texts use.

python packaging/subset_font.py
"""

from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

RESOURCES = Path(__file__).resolve().parents[1] / "resources"
SOURCE = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
SIMPLIFIED_CHINESE = 2  # its place in that collection


def main() -> None:
    pairs = (bytes([row, cell]) for row in range(0xA1, 0xF8) for cell in range(0xA1, 0xFF))
    text = "".join(pair.decode("gb2312", "ignore") for pair in pairs) + "∇"
    text += (RESOURCES / "translations" / "normviz_zh.ts").read_text(encoding="utf-8")
    font = TTFont(SOURCE, fontNumber=SIMPLIFIED_CHINESE)
    subsetter = Subsetter(Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(text=text)
    subsetter.subset(font)
    # Under its own name, a system's whole copy would be used in its place on some machines and not others.
    for record in font["name"].names:
        if record.nameID in (1, 3, 4, 16):
            record.string = "normviz CJK"
    font.save(RESOURCES / "fonts" / "NotoSansCJKsc-Subset.otf")


if __name__ == "__main__":
    main()
