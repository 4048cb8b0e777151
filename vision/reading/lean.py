"""Flat dice all lean alike, but for what a wide lens adds with distance. Points are complex."""

from vision.reading.face import Face

WIDEST = 0.2  # the lean that a lens may add, for each die width across the table
SLACK = 0.3


def leans_alone(face: Face, others: list[Face]) -> bool:
    """No lens could make it lean with any one of the others."""
    return not any(_leans_with(face, other, _lens([face, other])[0]) for other in others)


def is_cocked(face: Face, others: list[Face]) -> bool:
    """Three others are enough to show the lens, so long as none of them is the odder one."""
    if len(others) < 3:
        return len(others) == 2 and leans_alone(face, others)
    spread, misfit = _lens(others)
    if any(_leans_with(face, other, spread) for other in others):
        return False
    rests = ([face, *(each for each in others if each is not other)] for other in others)
    return leans_alone(face, others) or all(misfit < _lens(rest)[1] for rest in rests)


def _leans_with(face: Face, other: Face, spread: float) -> bool:
    away = (complex(*face.spot[:2]) - complex(*other.spot[:2])) / other.spot.size
    unlike = complex(*face.lean) - complex(*other.lean)
    return abs(unlike - spread * away) < SLACK + 0.015 * abs(away)


def _lens(faces: list[Face]) -> tuple[float, float]:
    """How fast the lean grows away from the point below the camera, and the fit's squared error."""
    size = sum(face.spot.size for face in faces) / len(faces)
    places = _centred([complex(*face.spot[:2]) / size for face in faces])
    pairs = list(zip(places, _centred([complex(*face.lean) for face in faces]), strict=True))
    along = sum((lean * place.conjugate()).real for place, lean in pairs)
    spread = min(WIDEST, max(0, along / (sum(abs(place) ** 2 for place in places) or 1)))
    return spread, sum(abs(lean - spread * place) ** 2 for place, lean in pairs)


def _centred(points: list[complex]) -> list[complex]:
    middle = sum(points) / len(points)
    return [point - middle for point in points]
