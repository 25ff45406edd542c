"""The kernel trick in three dimensions: samples on a surface, and the plane that parts them."""

from collections.abc import Iterator

import numpy as np
from contourpy import LineType, contour_generator
from scipy.ndimage import map_coordinates

from vsvm_gui.picture.samples import crowd_weight
from vsvm_gui.picture.views.camera import Camera
from vsvm_gui.picture.views.chart import Area, Dots, Line, Part, Words
from vsvm_gui.solution.teaching.lifting import Lifting
from vsvm_gui.solvers.arrays import Floats

# The drawing fills [−1, 1]² × [−_HEIGHT, _HEIGHT].
_HEIGHT = 0.8
# The surface is drawn with a tile for every so many cells of its grid; its cut uses them all.
_TILE_CELLS = 4
_LIGHT = np.array([-0.45, -0.35, 0.82])
_BREAK = np.full((1, 3), np.nan)
_SQUARE = np.array([(-1.0, -1), (1, -1), (1, 1), (-1, 1)])

Side = int  # of the plane: 1 for that of its normal, and −1


class Solid:
    """A lifting, fitted into the drawing and cut by its plane, ready to be seen from any side."""

    def __init__(self, lifting: Lifting) -> None:
        self.lifting = lifting
        low, high = np.array([lifting.xs[[0, -1]], lifting.ys[[0, -1]], lifting.heights]).T
        centre, unit = (low + high) / 2, (high - low) / 2 / (1, 1, _HEIGHT)
        self._normal, self._offset = lifting.normal * unit, lifting.normal @ centre + lifting.offset
        self._points = (lifting.points - centre) / unit
        surface = (np.dstack([*np.meshgrid(lifting.xs, lifting.ys), lifting.surface]) - centre) / unit
        self._plane, self._cut, self._tiles = (
            self._plane_corners(),
            self._cut_of(surface),
            self._tiles_of(surface),
        )

    def parts(self, camera: Camera, rise: float = 1.0) -> list[Part]:
        """What lies behind the plane, the plane, and what lies before it. At a `rise` of 0 all is flat."""

        def flat(points: Floats) -> Floats:
            return camera.flat(points * (1, 1, rise) - (0, 0, _HEIGHT * (1 - rise)))

        def tiles(side: Side) -> list[Part]:
            corners, ends, shadows = self._tiles[side]
            group, polygons = self.lifting.side_groups[side < 0], flat(corners)
            spans = zip([0, *ends], ends, shadows, strict=False)
            return [
                Area(polygons[start:end], group, 0.12 + 0.3 * rise * shadow) for start, end, shadow in spans
            ]

        def dots(side: Side) -> Iterator[Part]:
            here, size = (self._side(self._points) > 0) == (side > 0), 8 * crowd_weight(len(self._points))
            for group, name in enumerate(self.lifting.names):
                if (chosen := here & (self.lifting.groups == group)).any():
                    yield Dots(flat(self._points[chosen]), group, size, legend=name)

        near, far = (1, -1) if camera.nearness(self._normal) >= 0 else (-1, 1)
        parts = [*self._frame(camera), *tiles(far), *dots(far)]
        if len(self._plane) > 2 and rise == 1:
            rim = flat(np.vstack([self._plane, self._plane[:1]]))
            parts += [Area(rim, "muted", 0.25, "Plane"), Line(rim, "muted", 0.9)]
        return [*parts, *tiles(near), Line(flat(self._cut), "ink", 1.5, legend="Boundary"), *dots(near)]

    def _side(self, points: Floats) -> Floats:
        return points @ self._normal + self._offset

    def _cut_of(self, surface: Floats) -> Floats:
        """Where the plane cuts the surface."""
        sides = np.ma.masked_where(np.abs(surface[..., 2]) > _HEIGHT, self._side(surface))
        pieces = [_BREAK]
        for line in contour_generator(z=sides, line_type=LineType.Separate).lines(0.0):
            cells = np.asarray(line).T[::-1]
            along = [map_coordinates(surface[..., k], cells, order=1, mode="nearest") for k in range(3)]
            pieces += [np.column_stack(along), _BREAK]
        return np.vstack(pieces)

    def _plane_corners(self) -> Floats:
        """Of its part inside the drawing, in order."""
        normal = self._normal
        if not normal.any():
            return np.empty((0, 3))
        corners = 4 * _SQUARE @ np.linalg.svd(normal[None])[2][1:] - self._offset * normal / (normal @ normal)
        for axis, reach in enumerate((1, 1, _HEIGHT)):
            for sign in (-1, 1):
                corners = _clipped(corners, reach - sign * corners[:, axis])
        return corners

    def _tiles_of(self, surface: Floats) -> dict[int, tuple[Floats, list[int], list[float]]]:
        """By side: all tiles' corners, where each tile's end, and how much each faces away from the light."""
        knots = surface[::_TILE_CELLS, ::_TILE_CELLS]
        quads = np.stack([knots[:-1, :-1], knots[:-1, 1:], knots[1:, 1:], knots[1:, :-1]], axis=2)
        quads = quads.reshape(-1, 4, 3)
        normals = np.cross(quads[:, 2] - quads[:, 0], quads[:, 3] - quads[:, 1])
        shadows = 1 - np.abs(normals @ _LIGHT) / np.linalg.norm(normals, axis=1)
        tiles = {}
        for side in (1, -1):
            limits = self._limits(quads, side)
            is_whole, is_out = limits.min(axis=(0, 2)) >= 0, limits.max(axis=2).min(axis=0) < 0
            kept = {
                index: quads[index] if is_whole[index] else self._trimmed(quads[index], side)
                for index in np.flatnonzero(~is_out).tolist()
            }
            kept = {index: tile for index, tile in kept.items() if len(tile) > 2}
            ends = np.cumsum([len(tile) for tile in kept.values()]).tolist()
            tiles[side] = np.vstack([np.empty((0, 3)), *kept.values()]), ends, shadows[list(kept)].tolist()
        return tiles

    def _limits(self, points: Floats, side: Side) -> Floats:
        """Three linear functions, of which none is negative on this side of the plane inside the drawing."""
        return np.array([_HEIGHT - points[..., 2], _HEIGHT + points[..., 2], side * self._side(points)])

    def _trimmed(self, tile: Floats, side: Side) -> Floats:
        for limit in range(3):
            tile = _clipped(tile, self._limits(tile, side)[limit])
        return tile

    def _frame(self, camera: Camera) -> Iterator[Part]:
        """The floor with the boundary's shadow on it, and the three axes' names."""
        floor = np.column_stack([_SQUARE, np.full(4, -_HEIGHT)])
        yield Line(camera.flat(np.vstack([floor, floor[:1]])), "muted", 0.8)
        yield Line(camera.flat(self._cut * (1, 1, 0) - (0, 0, _HEIGHT)), "muted", 1.0, (3, 2))
        foot = floor[camera.flat(floor)[:, 0].argmin()]
        post = camera.flat([foot, foot * (1, 1, -1)])
        yield Line(post, "muted", 0.8)
        *floor_names, height_name = self.lifting.axis_names
        if abs(camera.tilt) < 1.3:
            yield Words((post[1, 0], post[1, 1] + 0.12), height_name)
        for name, outwards in zip(floor_names, np.eye(3)[1::-1], strict=True):
            edge = outwards * (1.22 if camera.nearness(outwards) > 0 else -1.22)
            yield Words(tuple(camera.flat(edge - (0, 0, _HEIGHT + 0.08))), name)


def _clipped(polygon: Floats, values: Floats) -> Floats:
    """The part of a convex polygon where a linear function, with these values at the corners, is ≥ 0."""
    corners, kept = list(zip(polygon.tolist(), values.tolist(), strict=True)), []
    for (a, at_a), (b, at_b) in zip(corners, corners[1:] + corners[:1], strict=True):
        if at_a >= 0:
            kept.append(a)
        if (at_a >= 0) != (at_b >= 0):
            kept.append([p + (q - p) * at_a / (at_a - at_b) for p, q in zip(a, b, strict=True)])
    return np.array(kept).reshape(-1, 3)
