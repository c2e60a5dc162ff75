"""The fonts for Japanese and Chinese on a page that is for reading: the host's, and a handout."""

# By language, the file in assets/fonts/12px that the arcade brings, and the systems' usual fonts.
FONTS = {
    "ja": ("fusion-pixel-jp.woff2", ("HiraginoSans-W3", "Meiryo", "YuGothic-Medium", "NotoSansCJKjp-Regular")),
    "zh": ("fusion-pixel-sc.woff2", ("PingFangSC-Regular", "Microsoft YaHei", "NotoSansCJKsc-Regular")),
}


def font_face(family: str, language: str, url: str) -> str:
    """A browser fetches the arcade's own font from `url` only if the computer has none of the usual ones."""
    sources = ",".join([*(f'local("{name}")' for name in FONTS[language][1]), f"url({url})"])
    ranges = "U+2E80-9FFF, U+F900-FAFF, U+FF00-FFEF"
    return f"@font-face {{ font-family: {family}; font-display: swap; unicode-range: {ranges}; src: {sources} }}"
