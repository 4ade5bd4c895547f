// Counts the walks from corner to corner of an n x n grid that enter every square once.
//
// Each `prune:` comment names a rule. `judge pruning grid-paths search` shows what each saves.

#include <cstdio>

const int MAX_SIDE = 7;
const int DOWN = 0, RIGHT = 1;
const int ROW_STEP[4] = {1, 0, -1, 0}, COL_STEP[4] = {0, 1, 0, -1};

int n;
bool taken[MAX_SIDE + 2][MAX_SIDE + 2];  // with a ring of taken squares for the walls

long long walks(int row, int col, int heading, int squares) {
    bool at_goal = row == n && col == n;
    if (squares == n * n) return at_goal;
    if (at_goal) return 0;  // prune: goal too early

    // If the walk can't go straight on but can turn both ways, it has cut the grid in two.
    int dr = ROW_STEP[heading], dc = COL_STEP[heading];
    bool splits = taken[row + dr][col + dc] && !taken[row + dc][col + dr] && !taken[row - dc][col - dr];
    bool wall_ahead = row + dr < 1 || row + dr > n || col + dc < 1 || col + dc > n;
    if (splits && wall_ahead) return 0;   // prune: split at a wall
    if (splits && !wall_ahead) return 0;  // prune: split at the walk

    long long found = 0;
    taken[row][col] = true;
    for (int way = 0; way < 4; way++) {
        // The walks that start to the right are those that start down, reflected in the diagonal.
        if (squares == 1 && way == RIGHT) {  // prune: mirror image
            found *= 2;
            continue;
        }
        int r = row + ROW_STEP[way], c = col + COL_STEP[way];
        if (!taken[r][c]) found += walks(r, c, way, squares + 1);
    }
    taken[row][col] = false;
    return found;
}

int main() {
    if (scanf("%d", &n) != 1) return 1;
    for (int i = 0; i <= n + 1; i++) {
        taken[0][i] = taken[n + 1][i] = taken[i][0] = taken[i][n + 1] = true;
    }
    printf("%lld\n", walks(1, 1, DOWN, 1));
}
