"""Draws accuracy against speed as SVG."""

import math

WIDTH, HEIGHT = 560, 300
LEFT, RIGHT, TOP, BOTTOM = 64, 536, 20, 248
ACCURACY_STEP = 0.02
INK, GRID, OURS, PEER = "#24292f", "#e4e7eb", "#0b62d6", "#6e7781"


def draw(points: dict[str, tuple[float, float]]) -> str:
    """`points` holds each extractor's pages a second and F1."""
    speeds, scores = [speed for speed, _ in points.values()], [score for _, score in points.values()]
    slowest, fastest = math.log10(min(speeds) / 2), math.log10(max(speeds) * 2)
    lowest, highest = math.floor(min(scores) / ACCURACY_STEP), math.ceil(max(scores) / ACCURACY_STEP + 0.5)

    def x(speed: float) -> int:
        return round(LEFT + (RIGHT - LEFT) * (math.log10(speed) - slowest) / (fastest - slowest))

    def y(score: float) -> int:
        return round(BOTTOM - (BOTTOM - TOP) * (score / ACCURACY_STEP - lowest) / (highest - lowest))

    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}"'
        f' font-family="sans-serif" font-size="13" text-anchor="middle" fill="{INK}">',
        "<title>Accuracy against speed on WCXB</title>",
        f'<rect width="{WIDTH}" height="{HEIGHT}" fill="#fff"/>',
        f'<text x="{(LEFT + RIGHT) // 2}" y="{HEIGHT - 10}">Pages a second from Python, one core (log scale)</text>',
        f'<text transform="translate(18 {(TOP + BOTTOM) // 2}) rotate(-90)">Word F1 on WCXB</text>',
    ]
    for score in (step * ACCURACY_STEP for step in range(lowest, highest + 1)):
        parts.append(f'<path d="M{LEFT} {y(score)}H{RIGHT}" stroke="{GRID}"/>')
        parts.append(f'<text x="{LEFT - 6}" y="{y(score) + 4}" text-anchor="end">{score:.2f}</text>')
    for speed in (first * 10**power for power in range(5) for first in (1, 3)):
        if LEFT <= x(speed) <= RIGHT:
            parts.append(f'<path d="M{x(speed)} {TOP}V{BOTTOM}" stroke="{GRID}"/>')
            parts.append(f'<text x="{x(speed)}" y="{BOTTOM + 18}">{speed:,}</text>')
    for name, (speed, score) in points.items():
        colour, weight = (OURS, "bold") if name == "pagelens" else (PEER, "normal")
        parts.append(f'<circle cx="{x(speed)}" cy="{y(score)}" r="6" fill="{colour}"/>')
        # Labels point inwards, where there is room.
        anchor, at = ("end", x(speed) - 12) if speed == max(speeds) else ("start", x(speed) + 12)
        figures = f"{score:.3f}, {speed:,.0f}/s"
        label = f'<tspan font-weight="{weight}">{name}</tspan> <tspan fill="{colour}">{figures}</tspan>'
        parts.append(f'<text x="{at}" y="{y(score) + 4}" text-anchor="{anchor}">{label}</text>')
    return "\n".join([*parts, "</svg>\n"])
