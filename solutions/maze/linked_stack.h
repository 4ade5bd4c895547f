// A stack as a singly linked list. The top is the head, so push and pop take constant time.

#ifndef LINKED_STACK_H
#define LINKED_STACK_H

template <typename T>
class LinkedStack {
public:
    LinkedStack() = default;
    // A copy would share the nodes, and free them twice.
    LinkedStack(const LinkedStack&) = delete;
    LinkedStack& operator=(const LinkedStack&) = delete;

    // A loop: nodes that freed one another would recurse as deep as the stack is tall.
    ~LinkedStack() {
        while (!empty()) pop();
    }

    bool empty() const { return head == nullptr; }

    void push(const T& value) { head = new Node{value, head}; }

    // top() and pop() need a stack that is not empty.
    T& top() { return head->value; }

    void pop() {
        Node* old = head;
        head = old->below;
        delete old;
    }

private:
    struct Node {
        T value;
        Node* below;
    };

    Node* head = nullptr;
};

#endif
