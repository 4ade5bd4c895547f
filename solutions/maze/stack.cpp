// Depth-first search with a linked stack of (x, y, next direction) frames.
//
// The stack is always the path from the entrance to the cell on top, so at the exit it is the
// answer. A cell stays marked after it is popped: it led nowhere once and would again. So each
// cell is pushed at most once, and the time is O(MN).

#include <cstdio>

#include "linked_stack.h"

struct Frame {
    int x, y, untried;
};

const int MAX_SIDE = 500;
const int DIRECTIONS[4][2] = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};  // right, down, left, up

// The ring of cells round the maze stays false, which saves all bounds checks.
bool is_free[MAX_SIDE + 2][MAX_SIDE + 2];

void find_path(int rows, int cols, LinkedStack<Frame>& stack) {
    is_free[1][1] = false;
    stack.push({1, 1, 0});  // visit: 1, 1
    while (!stack.empty()) {
        Frame& frame = stack.top();
        if (frame.x == rows && frame.y == cols) return;
        if (frame.untried == 4) {
            stack.pop();
            continue;
        }
        const int* step = DIRECTIONS[frame.untried++];
        int x = frame.x + step[0], y = frame.y + step[1];
        if (is_free[x][y]) {
            is_free[x][y] = false;
            stack.push({x, y, 0});  // visit: x, y
        }
    }
}

// The entrance is at the bottom: pouring the frames into a second stack brings it to the top.
void print_path(LinkedStack<Frame>& stack) {
    LinkedStack<Frame> reversed;
    for (; !stack.empty(); stack.pop()) reversed.push(stack.top());
    for (; !reversed.empty(); reversed.pop()) {
        printf("(%d,%d)\n", reversed.top().x, reversed.top().y);
    }
}

int main() {
    int rows, cols;
    if (scanf("%d %d", &rows, &cols) != 2) return 1;
    for (int x = 1; x <= rows; x++) {
        for (int y = 1; y <= cols; y++) {
            int cell;
            if (scanf("%d", &cell) != 1) return 1;
            is_free[x][y] = cell == 0;
        }
    }
    LinkedStack<Frame> stack;
    find_path(rows, cols, stack);
    if (stack.empty()) {
        puts("-1");
    } else {
        print_path(stack);
    }
}
