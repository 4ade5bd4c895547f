// Tries every walk from the top left corner. That earns 30 points; search.cpp prunes, and earns 100.

#include <cstdio>

const int MAX_SIDE = 7;
const int ROW_STEP[4] = {1, 0, -1, 0}, COL_STEP[4] = {0, 1, 0, -1};

int n;
bool taken[MAX_SIDE + 2][MAX_SIDE + 2];  // with a ring of taken squares for the walls

long long walks(int row, int col, int squares) {
    if (squares == n * n) return row == n && col == n;

    long long found = 0;
    taken[row][col] = true;
    for (int way = 0; way < 4; way++) {
        int r = row + ROW_STEP[way], c = col + COL_STEP[way];
        if (!taken[r][c]) found += walks(r, c, squares + 1);
    }
    taken[row][col] = false;
    return found;
}

int main() {
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i <= n + 1; i++) {
        taken[0][i] = taken[n + 1][i] = taken[i][0] = taken[i][n + 1] = true;
    }
    printf("%lld\n", walks(1, 1, 1));
}
