"""A web page's pictures, as WebP. A slider's frames hold only what differs from the step's own picture."""

import io
from dataclasses import dataclass

from PIL import Image, ImageChops, ImageFilter

DENSITY = 2  # of a picture's pixels to the page's
_BLOCK = 4  # pixels. A patch overlaps its change by as many, so that no edge shows once it is scaled
_FLAT = 20  # blocks of one colour that make an area


@dataclass(frozen=True)
class Still:
    content: bytes
    size: tuple[int, int]  # on the page


def whole(pixels: Image.Image, photographic: bool, limit: float) -> Still:
    """Made coarser until it fits in `limit` bytes."""
    size = _on_page(pixels)
    while len(content := _webp(pixels, photographic)) > limit and min(pixels.size) >= 100:
        pixels, photographic = pixels.resize((pixels.width * 3 // 4, pixels.height * 3 // 4)), True
    return Still(content, size)


def patch(beneath: Image.Image, pixels: Image.Image, photographic: bool) -> Still:
    """Laid over `beneath`, it gives `pixels`. It is transparent where they agree."""

    def marked(image: Image.Image) -> Image.Image:
        return image.point(lambda level: 255 * (level > 0))

    changes = marked(ImageChops.difference(beneath, pixels)).convert("L")
    blocks = marked(changes.reduce(_BLOCK)).filter(ImageFilter.MaxFilter(3))
    mask = blocks.resize((_BLOCK * blocks.width, _BLOCK * blocks.height), Image.Resampling.NEAREST)
    return Still(_webp(pixels, photographic, mask.crop((0, 0, *pixels.size))), _on_page(pixels))


def _on_page(pixels: Image.Image) -> tuple[int, int]:
    return pixels.width // DENSITY, pixels.height // DENSITY


def _webp(pixels: Image.Image, photographic: bool, mask: Image.Image | None = None) -> bytes:
    """Lines and type need few colours, and stay sharp so."""
    image, buffer = pixels.copy() if photographic else _few_colours(pixels), io.BytesIO()
    if mask is not None:
        image.putalpha(mask)
    image.save(buffer, "WEBP", lossless=not photographic, quality=80 if photographic else 20, method=2)
    return buffer.getvalue()


def _few_colours(pixels: Image.Image) -> Image.Image:
    """Flat areas keep their exact colour, so the paper is white and a patch matches what it covers."""
    few = pixels.quantize(method=Image.Quantize.FASTOCTREE)
    palette, size = few.getpalette() or [], (pixels.width // _BLOCK, pixels.height // _BLOCK)
    colours, places = (each.resize(size, Image.Resampling.NEAREST) for each in (pixels, few))
    colours.putalpha(Image.frombytes("L", size, places.tobytes()))
    for count, entry in sorted(colours.getcolors(size[0] * size[1]) or []):
        if count >= _FLAT and isinstance(entry, tuple):
            palette[3 * entry[3] : 3 * entry[3] + 3] = entry[:3]
    few.putpalette(palette)
    return few.convert("RGB")
