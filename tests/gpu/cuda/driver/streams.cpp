// Streams, copies, events and graphs. Each stream is a thread.
#include "driver.h"

#include <condition_variable>
#include <deque>
#include <memory>
#include <optional>
#include <thread>
#include <utility>

using namespace driver;

using Work = std::function<bool()>;

struct CUgraph_st {
    std::vector<Work> nodes;
};
struct CUgraphExec_st : CUgraph_st {};

struct CUevent_st {
    CUcontext context;
    std::shared_future<void> latest = {};
};

struct CUstream_st {
    CUcontext context;
    std::deque<Work> queue = {};
    std::condition_variable has_work = {};
    uint64_t submitted = 0, ended = 0;
    std::optional<CUgraph_st> capture = {};
    bool captures_globally = false, is_destroyed = false;
};

namespace {

struct Streams {
    std::mutex lock;
    std::condition_variable has_ended;
    std::set<std::shared_ptr<CUstream_st>> all;
};

Streams &streams = lasting<Streams>();
__thread CUstreamCaptureMode capture_mode = CU_STREAM_CAPTURE_MODE_GLOBAL;

void serve(std::shared_ptr<CUstream_st> stream) {
    std::unique_lock held(streams.lock);
    for (;;) {
        stream->has_work.wait(held, [&] { return !stream->queue.empty() || stream->is_destroyed; });
        if (stream->queue.empty()) return void(streams.all.erase(stream));
        Work work = std::move(stream->queue.front());
        stream->queue.pop_front();
        held.unlock();
        if (!stream->context->failure && !work()) stream->context->failure = CUDA_ERROR_LAUNCH_FAILED;
        work = nullptr;
        held.lock();
        ++stream->ended;
        streams.has_ended.notify_all();
    }
}

CUstream start(CUcontext context) {
    const auto stream = std::make_shared<CUstream_st>(context);
    streams.all.insert(stream);
    std::thread(serve, stream).detach();
    return stream.get();
}

// The lock is held.
CUstream_st &find(const char *call, CUstream stream) {
    const CUcontext context = current(call);
    if (!stream) return *(context->default_stream = context->default_stream ?: start(context));
    for (const auto &known : streams.all)
        if (known.get() == stream && !stream->is_destroyed && stream->context == context) return *stream;
    violation(call, "the stream is not one of the current context");
}

void await(std::unique_lock<std::mutex> &held, const CUstream_st &stream) {
    streams.has_ended.wait(held, [&, due = stream.submitted] { return stream.ended >= due; });
}

CUresult copy(const char *call, CUdeviceptr to, CUdeviceptr from, size_t len, CUstream stream) {
    if (!is_accessible(to, len) || !is_accessible(from, len)) violation(call, "a range is not accessible");
    if (to < from + len && from < to + len) violation(call, "the ranges overlap");
    return submit(call, stream, [=] { return memcpy(reinterpret_cast<void *>(to), reinterpret_cast<void *>(from), len); });
}

// Puts a kernel behind all others of its context. The lock is held.
Work in_shared_queue(CUcontext context, Work kernel) {
    const auto ended = std::make_shared<std::promise<void>>();
    return [ended, kernel, earlier = std::exchange(context->latest_kernel, ended->get_future())] {
        if (earlier.valid()) earlier.wait();
        return kernel();
    };
}

template <class Word> CUresult write_value(const char *call, CUstream stream, CUdeviceptr to, Word value, unsigned flags) {
    if (!is_accessible(to, sizeof(Word)) || to % sizeof(Word) != 0) violation(call, "the word is not accessible");
    if (flags != CU_STREAM_WRITE_VALUE_DEFAULT) violation(call, "the v2 API has no other flag");
    return submit(call, stream, [=] { return __atomic_store_n(reinterpret_cast<Word *>(to), value, __ATOMIC_SEQ_CST), true; });
}

} // namespace

void driver::check_no_capture(const char *call) {
    const std::lock_guard held(streams.lock);
    for (const auto &stream : streams.all)
        if (stream->capture && stream->captures_globally && capture_mode == CU_STREAM_CAPTURE_MODE_GLOBAL)
            violation(call, "a capture is under way, which this would invalidate");
}

void driver::await_kernels(CUcontext context) {
    std::unique_lock held(streams.lock);
    for (const auto all = streams.all; const auto &stream : all)
        if (stream->context == context) await(held, *stream);
}

CUresult driver::submit(const char *call, CUstream handle, Work work, bool is_kernel) {
    if (const CUresult failure = begin(call) ?: current(call)->failure.load()) return failure;
    const std::lock_guard held(streams.lock);
    CUstream_st &stream = find(call, handle);
    if (stream.capture) return stream.capture->nodes.push_back(std::move(work)), CUDA_SUCCESS;
    if (is_kernel && setting("SHARED_QUEUE", 0)) work = in_shared_queue(stream.context, std::move(work));
    stream.queue.push_back(std::move(work));
    ++stream.submitted;
    stream.has_work.notify_one();
    return CUDA_SUCCESS;
}

CUresult cuStreamCreateWithPriority(CUstream *stream, unsigned flags, int) {
    IN_CONTEXT(context);
    REQUIRE(flags == CU_STREAM_NON_BLOCKING, "the test driver has no streams that wait for the default one");
    const std::lock_guard held(streams.lock);
    return *stream = start(context), count(context, 1), CUDA_SUCCESS;
}

CUresult cuStreamCreate(CUstream *stream, unsigned flags) { return cuStreamCreateWithPriority(stream, flags, 0); }

CUresult cuStreamDestroy(CUstream handle) {
    const std::lock_guard held(streams.lock);
    CUstream_st &stream = find(__func__, handle);
    stream.is_destroyed = true;
    stream.has_work.notify_one();
    return count(stream.context, -1), CUDA_SUCCESS;
}

CUresult cuStreamSynchronize(CUstream handle) {
    check_no_capture(__func__);
    std::unique_lock held(streams.lock);
    CUstream_st &stream = find(__func__, handle);
    REQUIRE(!stream.capture, "the stream is being captured");
    await(held, stream);
    return stream.context->failure.load() ?: begin(__func__);
}

CUresult cuMemcpyAsync(CUdeviceptr to, CUdeviceptr from, size_t len, CUstream stream) {
    return copy(__func__, to, from, len, stream);
}

CUresult cuMemcpyDtoDAsync(CUdeviceptr to, CUdeviceptr from, size_t len, CUstream stream) {
    return copy(__func__, to, from, len, stream);
}

CUresult cuStreamWriteValue32(CUstream stream, CUdeviceptr to, cuuint32_t value, unsigned flags) {
    return write_value(__func__, stream, to, value, flags);
}

CUresult cuStreamWriteValue64(CUstream stream, CUdeviceptr to, cuuint64_t value, unsigned flags) {
    REQUIRE(setting("WIDE_STREAM_WRITES", 1), "the device has no 64-bit stream memory operations");
    return write_value(__func__, stream, to, value, flags);
}

// A driver may fill memory with a kernel of its own.
CUresult cuMemsetD8Async(CUdeviceptr to, unsigned char byte, size_t len, CUstream stream) {
    REQUIRE(is_accessible(to, len), "the range is not accessible");
    return submit(__func__, stream, [=] { return memset(reinterpret_cast<void *>(to), byte, len); }, true);
}

CUresult cuEventCreate(CUevent *event, unsigned) {
    IN_CONTEXT(context);
    return *event = new CUevent_st{context}, count(context, 1), CUDA_SUCCESS;
}

CUresult cuEventDestroy(CUevent event) { return count(event->context, -1), delete event, CUDA_SUCCESS; }

// The future is ready once the work has been dropped, whether it ran or not.
CUresult cuEventRecord(CUevent event, CUstream stream) {
    const auto promise = std::make_shared<std::promise<void>>();
    event->latest = promise->get_future();
    return submit(__func__, stream, [promise] { return true; });
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned) {
    return submit(__func__, stream, [latest = event->latest] { return !latest.valid() || (latest.wait(), true); });
}

CUresult cuThreadExchangeStreamCaptureMode(CUstreamCaptureMode *mode) {
    return std::swap(*mode, capture_mode), CUDA_SUCCESS;
}

CUresult cuStreamIsCapturing(CUstream handle, CUstreamCaptureStatus *status) {
    const std::lock_guard held(streams.lock);
    *status = find(__func__, handle).capture ? CU_STREAM_CAPTURE_STATUS_ACTIVE : CU_STREAM_CAPTURE_STATUS_NONE;
    return CUDA_SUCCESS;
}

CUresult cuStreamBeginCapture(CUstream handle, CUstreamCaptureMode mode) {
    const std::lock_guard held(streams.lock);
    CUstream_st &stream = find(__func__, handle);
    REQUIRE(handle && !stream.capture, "it is the default stream, or is being captured");
    stream.captures_globally = mode == CU_STREAM_CAPTURE_MODE_GLOBAL;
    return stream.capture.emplace(), CUDA_SUCCESS;
}

CUresult cuStreamEndCapture(CUstream handle, CUgraph *graph) {
    const std::lock_guard held(streams.lock);
    CUstream_st &stream = find(__func__, handle);
    REQUIRE(stream.capture, "the stream is not being captured");
    *graph = new CUgraph_st(*stream.capture);
    return stream.capture.reset(), ++live_objects, CUDA_SUCCESS;
}

CUresult cuGraphInstantiateWithFlags(CUgraphExec *executable, CUgraph graph, unsigned long long) {
    return *executable = new CUgraphExec_st{*graph}, ++live_objects, CUDA_SUCCESS;
}

CUresult cuGraphLaunch(CUgraphExec executable, CUstream stream) {
    for (const Work &node : executable->nodes)
        if (const CUresult failure = submit(__func__, stream, node)) return failure;
    return CUDA_SUCCESS;
}

CUresult cuGraphDestroy(CUgraph graph) { return delete graph, --live_objects, CUDA_SUCCESS; }
CUresult cuGraphExecDestroy(CUgraphExec executable) { return delete executable, --live_objects, CUDA_SUCCESS; }

// With pageable memory these two may return early or not, but the host's side is done with.
CUresult cuMemcpyHtoDAsync(CUdeviceptr to, const void *from, size_t len, CUstream stream) {
    REQUIRE(is_accessible(to, len), "the range is not accessible");
    const std::string staged(static_cast<const char *>(from), len);
    return submit(__func__, stream, [=] { return memcpy(reinterpret_cast<void *>(to), staged.data(), len); });
}

CUresult cuMemcpyDtoHAsync(void *to, CUdeviceptr from, size_t len, CUstream stream) {
    REQUIRE(is_accessible(from, len), "the range is not accessible");
    return submit(__func__, stream, [=] { return memcpy(to, reinterpret_cast<void *>(from), len); })
               ?: cuStreamSynchronize(stream);
}
