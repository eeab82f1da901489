"""Cut the bundled Chinese font from Debian's fonts-noto-cjk: all of GB2312, and whatever else our texts use.

python packaging/subset_font.py
"""

import subprocess
import sys
from pathlib import Path

RESOURCES = Path(__file__).resolve().parents[1] / "resources"
SOURCE = "/usr/share/fonts/opentype/noto/NotoSansCJK-Regular.ttc"
SIMPLIFIED_CHINESE = 2  # its place in that collection


def main() -> None:
    pairs = (bytes([row, cell]) for row in range(0xA1, 0xF8) for cell in range(0xA1, 0xFF))
    text = "".join(pair.decode("gb2312", "ignore") for pair in pairs) + "∇"
    text += (RESOURCES / "translations" / "normviz_zh.ts").read_text(encoding="utf-8")
    options = [f"--font-number={SIMPLIFIED_CHINESE}", "--layout-features=", "--no-hinting", "--name-IDs=*"]
    output = f"--output-file={RESOURCES / 'fonts' / 'NotoSansCJKsc-Subset.otf'}"
    command = [sys.executable, "-m", "fontTools.subset", SOURCE, f"--text={''.join(sorted(set(text)))}"]
    subprocess.run([*command, *options, output], check=True)


if __name__ == "__main__":
    main()
