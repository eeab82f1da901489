"""Cut the bundled Chinese fonts from Debian's fonts-noto-cjk: all of GB2312, and whatever else our texts use.

python packaging/subset_font.py
"""

from pathlib import Path

from fontTools.subset import Options, Subsetter
from fontTools.ttLib import TTFont

RESOURCES = Path(__file__).resolve().parents[1] / "resources"
SOURCES = Path("/usr/share/fonts/opentype/noto")
SIMPLIFIED_CHINESE = 2  # its place in each collection


def main() -> None:
    pairs = (bytes([row, cell]) for row in range(0xA1, 0xF8) for cell in range(0xA1, 0xFF))
    text = "".join(pair.decode("gb2312", "ignore") for pair in pairs) + "∇"
    for file in (*RESOURCES.rglob("*.ts"), *RESOURCES.rglob("*.toml")):
        text += file.read_text(encoding="utf-8")
    cut("Regular", text, "NotoSansCJKsc-Subset.otf")
    cut("Bold", text, "NotoSansCJKsc-Subset-Bold.otf")


def cut(weight: str, text: str, file_name: str) -> None:
    font = TTFont(SOURCES / f"NotoSansCJK-{weight}.ttc", fontNumber=SIMPLIFIED_CHINESE)
    subsetter = Subsetter(Options(layout_features=[], hinting=False, name_IDs=["*"]))
    subsetter.populate(text=text)
    subsetter.subset(font)
    # Under its own name, a system's whole copy would be used in its place on some machines and not others.
    for record in font["name"].names:
        if record.nameID in (1, 16):
            record.string = "normviz CJK"
        elif record.nameID in (3, 4):
            record.string = f"normviz CJK {weight}"
    font.save(RESOURCES / "fonts" / file_name)


if __name__ == "__main__":
    main()
