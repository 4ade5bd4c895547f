// The classic solution: give up when the door is too far away, or the spare time is odd.
//
// Colour the grid like a chessboard. Every step changes colour, so all walks between two cells
// have the parity of their Manhattan distance: spare seconds can only be spent in pairs.
// This is parity.py call for call, so comparing the two measures the language alone.

#include <cstdio>
#include <cstdlib>

const int MAX_SIDE = 7;
const int DIRECTIONS[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

int rows, cols, door_row, door_col;
bool is_free[MAX_SIDE][MAX_SIDE];

bool search(int row, int col, int left) {
    if (row == door_row && col == door_col) return left == 0;
    if (left == 0) return false;
    int distance = abs(row - door_row) + abs(col - door_col);
    if (distance > left) return false;
    if ((left - distance) % 2 == 1) return false;
    is_free[row][col] = false;
    for (const auto& step : DIRECTIONS) {
        int r = row + step[0], c = col + step[1];
        bool inside = 0 <= r && r < rows && 0 <= c && c < cols;
        if (inside && is_free[r][c] && search(r, c, left - 1)) return true;
    }
    is_free[row][col] = true;
    return false;
}

int main() {
    int seconds;
    while (scanf("%d %d %d", &rows, &cols, &seconds) == 3 && rows != 0) {
        int start_row = 0, start_col = 0;
        for (int row = 0; row < rows; row++) {
            for (int col = 0; col < cols; col++) {
                char cell;
                if (scanf(" %c", &cell) != 1) return 1;
                is_free[row][col] = cell != 'X';
                if (cell == 'S') start_row = row, start_col = col;
                if (cell == 'D') door_row = row, door_col = col;
            }
        }
        puts(search(start_row, start_col, seconds) ? "YES" : "NO");
    }
}
