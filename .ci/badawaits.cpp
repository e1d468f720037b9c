// Never built. It shows that the co_await check still finds each form that it is there to find.
#include <coroutine>

struct Task : std::suspend_never {
    struct promise_type {
        Task get_return_object();
        std::suspend_never initial_suspend();
        std::suspend_never final_suspend() noexcept;
        void return_void();
        void unhandled_exception();
    };
    int await_resume();
};

struct Request {
    int path;
};

Task send(auto /*request*/) {
    co_return;
}

Task bad(int path) {
    co_await send(Request{.path = path});
    co_await send([path] { return path; });
    path = path > 0 ? path : co_await send(path);
}
