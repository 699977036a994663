#include "tests/bench/varied_samples.h"

#include <fmt/format.h>

#include <array>
#include <random>
#include <set>
#include <vector>

namespace corelane::bench {
namespace {

constexpr std::size_t kBytes = 500'000'000;
constexpr std::size_t kStacks = 200'000;
constexpr std::size_t kThreads = 2000;
constexpr std::size_t kThreadsInProcess = 10;
constexpr std::size_t kFrames = 60'000;
constexpr std::size_t kFramesInFunction = 3;
constexpr std::size_t kFramesInImage = 200;
constexpr std::size_t kCores = 12;
constexpr std::size_t kEfficiencyCores = 4;
constexpr std::size_t kDeepest = 60;
constexpr std::size_t kMaxNewFrames = 8;
/// Each row in so many brings a new stack, until there are no more.
constexpr std::size_t kRowsForEachStack = 7;

using Frames = std::vector<std::size_t>;

class Writer {
public:
    explicit Writer(std::FILE* out) : out_(out) {}

    void write() {
        writeSchema();
        for (std::size_t row = 0; written_ < kBytes || stackIds_.size() < kStacks; ++row) {
            writeRow(row % kRowsForEachStack == 0 && stackIds_.size() < kStacks);
        }
        put("</node></trace-query-result>\n");
    }

private:
    template <class... Arguments>
    void put(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        const std::string text = fmt::format(format, std::forward<Arguments>(arguments)...);
        written_ += text.size();
        fmt::print(out_, "{}", text);
    }

    /// Writes a reference to a value that has an id. Otherwise gives it one, and returns false.
    bool referTo(std::string_view tag, std::size_t& id) {
        if (id == 0) {
            id = ++lastId_;
            return false;
        }
        put(R"(<{} ref="{}"/>)", tag, id);
        return true;
    }

    void writeSchema() {
        put("<?xml version=\"1.0\"?>\n<!-- Made up for a benchmark. -->\n<trace-query-result>\n"
            "<node xpath='//trace-toc[1]/run[1]/data[1]/table[1]'><schema name=\"time-profile\">");
        constexpr std::array<std::pair<const char*, const char*>, 7> kColumns{
            {{"time", "sample-time"},
             {"thread", "thread"},
             {"process", "process"},
             {"core", "core"},
             {"thread-state", "thread-state"},
             {"weight", "weight"},
             {"stack", "backtrace"}}};
        for (const auto& [mnemonic, type] : kColumns) {
            put("<col><mnemonic>{0}</mnemonic><name>{0}</name><engineering-type>{1}"
                "</engineering-type></col>",
                mnemonic, type);
        }
        put("</schema>");
    }

    void writeRow(bool hasNewStack) {
        time_ += 1 + random_() % 160'000;
        put(R"(<row><sample-time id="{}" fmt="{:02}:{:02}.{:03}.{:03}">{}</sample-time>)",
            ++lastId_, time_ / 60'000'000'000, time_ / 1'000'000'000 % 60, time_ / 1'000'000 % 1000,
            time_ / 1000 % 1000, time_);
        const std::size_t thread = random_() % kThreads;
        writeThread(thread);
        writeProcess(thread / kThreadsInProcess);
        if (const std::size_t core = random_() % kCores; !referTo("core", coreIds_[core])) {
            put(R"x(<core id="{0}" fmt="CPU {1} ({2} Core)">{1}</core>)x", lastId_, core,
                core < kEfficiencyCores ? "E" : "P");
        }
        if (!referTo("thread-state", stateId_)) {
            put(R"(<thread-state id="{}" fmt="Running">Running</thread-state>)", lastId_);
        }
        if (!referTo("weight", weightId_)) {
            put(R"(<weight id="{}" fmt="1.00 ms">1000000</weight>)", lastId_);
        }
        if (hasNewStack) {
            writeNewStack();
        } else {
            referTo("backtrace", stackIds_[random_() % stackIds_.size()]);
        }
        put("</row>\n");
    }

    void writeThread(std::size_t thread) {
        if (!referTo("thread", threadIds_[thread])) {
            const std::size_t process = thread / kThreadsInProcess;
            put(R"x(<thread id="{0}" fmt="worker {1:#x} (program{2}, pid: {2})">)x"
                R"(<tid id="{3}" fmt="{1:#x}">{1}</tid>)",
                lastId_, 0x1000 + thread, 100 + process, lastId_ + 1);
            ++lastId_;
            writeProcess(process);
            put("</thread>");
        }
    }

    void writeProcess(std::size_t process) {
        if (!referTo("process", processIds_[process])) {
            put(R"x(<process id="{0}" fmt="program{1} ({1})"><pid id="{2}" fmt="{1}">{1}</pid>)x"
                "</process>",
                lastId_, 100 + process, lastId_ + 1);
            ++lastId_;
        }
    }

    /// The outer part of an earlier stack, which then calls something else.
    Frames newStack() {
        Frames frames;
        do {
            frames = stacks_.empty() ? Frames() : *stacks_[random_() % stacks_.size()];
            const std::size_t dropped = std::min<std::size_t>(random_() % 6, frames.size());
            frames.resize(std::min(frames.size() - dropped, kDeepest - kMaxNewFrames));
            for (std::size_t added = 1 + random_() % kMaxNewFrames; added > 0; --added) {
                frames.push_back(random_() % kFrames);
            }
        } while (seen_.contains(frames));
        stacks_.push_back(&*seen_.insert(frames).first);
        return frames;
    }

    void writeNewStack() {
        put(R"(<backtrace id="{}">)", stackIds_.emplace_back(++lastId_));
        const Frames frames = newStack();
        for (auto frame = frames.rbegin(); frame != frames.rend(); ++frame) {
            writeFrame(*frame);
        }
        put("</backtrace>");
    }

    void writeFrame(std::size_t frame) {
        if (referTo("frame", frameIds_[frame])) {
            return;
        }
        const std::size_t image = frame / kFramesInImage;
        const std::size_t loadAddress = 0x1'0000'0000 + image * 0x10'0000;
        put(R"x(<frame id="{}" name="library{}::Component::step{}(Context const&amp;)" addr="{:#x}">)x",
            lastId_, image, frame / kFramesInFunction, loadAddress + frame % kFramesInImage * 0x40);
        if (!referTo("binary", imageIds_[image])) {
            put(R"(<binary id="{0}" name="library{1}" UUID="{1:08X}-0000-4000-8000-000000000000" )"
                R"(arch="arm64" load-addr="{2:#x}" path="/opt/made-up/library{1}"/>)",
                lastId_, image, loadAddress);
        }
        put("</frame>");
    }

    std::FILE* out_;
    std::size_t written_ = 0;
    std::minstd_rand random_;
    std::uint64_t time_ = 0;
    std::set<Frames> seen_;
    std::vector<const Frames*> stacks_;

    std::size_t lastId_ = 0;
    std::size_t stateId_ = 0;
    std::size_t weightId_ = 0;
    std::array<std::size_t, kCores> coreIds_{};
    std::array<std::size_t, kThreads> threadIds_{};
    std::array<std::size_t, kThreads / kThreadsInProcess> processIds_{};
    std::array<std::size_t, kFrames / kFramesInImage> imageIds_{};
    std::vector<std::size_t> frameIds_ = std::vector<std::size_t>(kFrames);
    std::vector<std::size_t> stackIds_;
};

} // namespace

void writeVariedSamples(std::FILE* out) {
    Writer(out).write();
}

} // namespace corelane::bench
