"""A bar chart of ratios, as SVG."""

from collections.abc import Mapping

LEFT, ROW, WIDTH = 210, 24, 460


def bar_chart(groups: Mapping[str, Mapping[str, float]]) -> str:
    """A group has a heading, and a bar for each name. A line marks 1, the peer."""
    scale = WIDTH / max(ratio for bars in groups.values() for ratio in bars.values())
    parts, y = [], 6
    for heading, bars in groups.items():
        y += ROW
        parts.append(f'<text x="{LEFT}" y="{y - 4}" font-weight="bold">{heading}</text>')
        top = y + 2
        for name, ratio in bars.items():
            y += ROW
            parts += [f'<text x="{LEFT - 8}" y="{y - 5}" text-anchor="end">{name}</text>',
                      f'<rect x="{LEFT}" y="{y - 19}" width="{ratio * scale:.0f}" height="18" fill="#e8792b"/>',
                      f'<text x="{LEFT + ratio * scale + 6:.0f}" y="{y - 5}">{ratio:.1f}</text>']
        parts.append(f'<path d="M{LEFT + scale:.0f} {top}V{y + 2}" stroke="#222" stroke-dasharray="3"/>')
        y += 10
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" width="{LEFT + WIDTH + 50}" height="{y + 6}" '
                      'font-family="sans-serif" font-size="13" fill="#222">',
                      '<rect width="100%" height="100%" fill="#fff"/>', *parts, "</svg>\n"])
