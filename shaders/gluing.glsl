// What lies beyond a grid's edges. This file is both GLSL and C++, and is the only statement of it. Whoever
// includes it supplies Coordinate, a signed integer.
//
// Every surface is a tiling of the plane with copies of the grid, each moved, mirrored or turned. So a place
// any distance outside has its cell, and a halo may be as deep as one likes, provided that the rule is blind
// to what is done to the copies. A sphere is the cross-surface with every other copy transposed as well:
//
//     Klein bottle     cross-surface     sphere
//       q  q  q           d  q  d        d  r  d        p is the grid, q and b its mirror images,
//       p  p  p           b  p  b        l  p  l        d its half turn, and l and r its quarter turns
//       q  q  q           d  q  d        d  r  d

struct Gluing {
    // 0 for a side with no end.
    Coordinate width;
    Coordinate height;
    // How far one moves along an edge, in crossing it. One of them is 0.
    Coordinate shiftX;
    Coordinate shiftY;
    // Whether crossing the top or bottom mirrors x, and whether crossing a side mirrors y.
    bool mirrorsX;
    bool mirrorsY;
    bool transposes;
};

// A cell, counted from the grid's top left; and the way to the cell of the next place to the right.
struct GluedCell {
    Coordinate x;
    Coordinate y;
    Coordinate stepX;
    Coordinate stepY;
};

// Rounded down. GLSL does not define the division of negative numbers.
FUNCTION Coordinate lapsOf(Coordinate place, Coordinate side) {
    if (side == 0) return 0;
    if (-side <= place && place - side < side) return place < 0 ? -1 : place < side ? 0 : 1;
    return place < 0 ? -1 - (-1 - place) / side : place / side;
}

FUNCTION GluedCell gluedCellAt(Gluing grid, Coordinate x, Coordinate y) {
    x += grid.shiftX * lapsOf(y, grid.height);
    Coordinate across = lapsOf(x, grid.width);
    y += grid.shiftY * across;
    Coordinate down = lapsOf(y, grid.height);
    x -= across * grid.width;
    y -= down * grid.height;

    bool transposed = grid.transposes && ((across ^ down) & 1) != 0;
    GluedCell cell;
    cell.x = transposed ? y : x;
    cell.y = transposed ? x : y;
    cell.stepX = transposed ? 0 : 1;
    cell.stepY = transposed ? 1 : 0;
    if (grid.mirrorsX && (down & 1) != 0) cell.x = grid.width - 1 - cell.x, cell.stepX = -cell.stepX;
    if (grid.mirrorsY && (across & 1) != 0) cell.y = grid.height - 1 - cell.y, cell.stepY = -cell.stepY;
    return cell;
}
