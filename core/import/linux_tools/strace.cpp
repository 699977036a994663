#include "core/import/linux_tools/linux_names.h"
#include "core/import/linux_tools/strace_line.h"
#include "core/import/linux_tools/tasks.h"
#include "core/import/text/call_totals.h"
#include "core/import/text/formats.h"
#include "core/import/text/profile.h"

namespace corelane::text {
namespace {

constexpr std::string_view kMessage = "strace: Process ";
/// Stands for the first thread until a line names it. Alone, it is never named.
constexpr std::uint64_t kUnnamedTid = 0;

bool isStackLine(std::string_view line) {
    return line.starts_with(" > ");
}

/// " > path(symbol+0x1f) [0xaddr]"
FrameText parseStackLine(std::string_view line) {
    FrameText frame;
    line = trim(line.substr(3));
    if (line.ends_with(']')) {
        frame.address = parseAddress(between(takeLastWord(line), "[", "]")).value_or(0);
    }
    const std::optional<std::string_view> symbol = takeLastBrackets(line);
    frame.symbol = symbol ? withoutOffset(*symbol) : line;
    frame.module = symbol ? line : "";
    return frame;
}

struct Call {
    std::uint64_t tid = 0;
    Span span;
    bool failed = false;
    bool startsThread = false;
    /// The tid that a clone or a fork returned.
    std::optional<std::uint64_t> child{};
    /// Of an execve, until it succeeds.
    std::string program{};
    std::optional<Nanos> duration{};
};

class StraceReader {
public:
    explicit StraceReader(TextInput& input) : input_(input), tasks_(input) {}

    void read() {
        std::string interrupted;
        while (const std::optional<std::string_view> line = input_.next()) {
            if (line->starts_with("% time ")) {
                break; // The summary that -C adds repeats the calls.
            }
            // On standard error, strace's own messages land in the middle of a line.
            if (const std::size_t message = line->find(kMessage); message != kNowhere) {
                interrupted += line->substr(0, message);
                takeMessage(line->substr(message), message == 0);
            } else if (isStackLine(*line) && interrupted.empty()) {
                frames_.push_back(internFrame(input_.catalog, parseStackLine(*line)));
            } else {
                attachStack();
                take(interrupted.empty() ? *line : interrupted.append(*line));
                interrupted.clear();
            }
        }
        attachStack();
        input_.facts.notes.info("interrupted-line",
                                "A message of strace's broke into the last call's line, which was "
                                "never finished. That call is left out.",
                                interrupted.empty() ? 0 : 1);
        finish();
    }

private:
    void takeMessage(std::string_view message, bool isWholeLine) {
        const std::optional<std::uint64_t> tid = parseUnsigned(between(message, kMessage, " "));
        if (tid && contains(message, " attached")) {
            // With -p, the first message comes before any call, and names the first thread.
            if (isWholeLine && calls_.empty() && !firstTid_) {
                firstTid_ = tid;
            } else {
                announced_.insert(*tid);
            }
        }
    }

    void take(std::string_view text) {
        const std::optional<StraceLine> line = parseStraceLine(text);
        const std::optional<Nanos> time = line ? timeOf(*line) : std::nullopt;
        lastCall_.reset();
        if (!time) {
            input_.skipLine();
            return;
        }
        const std::uint64_t tid = tidOf(*line);
        if (line->kind == StraceLine::Kind::Exit) {
            alive_.erase(tid);
            open_.erase(tid);
            // When another thread runs execve, it takes this tid, and the process goes on.
            if (!contains(text, "+++ superseded")) {
                exits_.push_back({calls_.size(), tid, *time});
            }
        } else if (line->kind != StraceLine::Kind::Signal) {
            takeCall(*line, tid, *time);
        }
    }

    /// 0 throughout a file without times.
    std::optional<Nanos> timeOf(const StraceLine& line) {
        if (!line.time) {
            return input_.facts.hasTimes() ? std::nullopt : std::optional(0ns);
        }
        Nanos reading = line.time->origin;
        if (line.time->kind == ClockKind::Own) {
            reading = sumOfSteps_ = std::min(sumOfSteps_ + reading, 2 * kMaxTime);
        }
        const std::optional<Nanos> time = input_.sinceStart(line.time->kind, reading);
        if (time) {
            input_.facts.cover({*time, *time});
        }
        return time;
    }

    /// On standard error, a line names its thread only while there are several.
    std::uint64_t tidOf(const StraceLine& line) {
        if (!line.tid) {
            if (alive_.empty()) {
                alive_.insert(kUnnamedTid);
            }
            return *alive_.begin();
        }
        if (!firstTid_ && alive_.contains(kUnnamedTid) && !announced_.contains(*line.tid)) {
            firstTid_ = line.tid;
        }
        const std::uint64_t tid = line.tid == firstTid_ ? kUnnamedTid : *line.tid;
        alive_.insert(tid);
        return tid;
    }

    void takeCall(const StraceLine& line, std::uint64_t tid, Nanos time) {
        const std::optional<CallOutcome> outcome = parseOutcome(line.rest);
        const bool resumes = line.kind == StraceLine::Kind::Resumption;
        if (!outcome && !resumes && !line.rest.ends_with("...>")) {
            input_.skipLine();
            return;
        }
        const StringId name = input_.catalog.strings.intern(line.name);
        if (!resumes || !open_.contains(tid) || calls_[open_[tid]].span.name != name) {
            open_[tid] = calls_.size();
            calls_.push_back({tid,
                              {.start = time,
                               .end = time,
                               .name = name,
                               .lacksStart = resumes,
                               .lacksEnd = true}});
        }
        lastCall_ = open_[tid];
        Call& call = calls_[*lastCall_];
        call.startsThread = call.startsThread || contains(line.rest, "CLONE_THREAD");
        if (line.name == "execve" && !resumes) {
            call.program = baseName(between(line.rest, "(\"", "\""));
        }
        if (outcome) {
            open_.erase(tid);
            endCall(call, *outcome, time);
        }
    }

    void endCall(Call& call, const CallOutcome& outcome, Nanos time) {
        Span& span = call.span;
        call.duration = outcome.duration;
        call.failed = !outcome.error.empty();
        // Without -T, only a call that was resumed shows when it ended.
        span.lacksEnd = !outcome.duration && (time == span.start || !outcome.result);
        span.end = outcome.duration && !span.lacksStart ? span.start + *outcome.duration
                                                        : std::max(time, span.start);
        if (outcome.result) {
            span.figures = {*outcome.result,
                            call.failed ? linuxErrorNumber(outcome.error).value_or(~0U) : 0};
        }
        const std::string_view name = input_.catalog.strings[span.name];
        if (isAnyOf(name, {"clone", "clone3", "fork", "vfork"}) && outcome.result > 0 &&
            !call.failed) {
            announced_.insert(*outcome.result);
            call.child = outcome.result;
        }
    }

    void attachStack() {
        if (lastCall_ && !frames_.empty()) {
            calls_[*lastCall_].span.stack = input_.catalog.stacks.intern(frames_);
        }
        frames_.clear();
    }

    std::uint64_t realTid(std::uint64_t tid) const {
        return tid == kUnnamedTid ? firstTid_.value_or(tid) : tid;
    }

    std::optional<Nanos> ifTimed(Nanos time) const {
        return input_.facts.hasTimes() ? std::optional(time) : std::nullopt;
    }

    void endTasksBefore(std::size_t call) {
        for (; !exits_.empty() && exits_.front().callsBefore <= call; exits_.pop_front()) {
            tasks_.end(realTid(exits_.front().tid), ifTimed(exits_.front().time));
        }
    }

    void giveToTask(Call& call) {
        const std::uint64_t tid = realTid(call.tid);
        // A call after an exit is another thread's, also where the filter left out the fork.
        tasks_.begin(tid, std::nullopt);
        const bool ranProgram = !call.program.empty() && !call.failed;
        call.span.thread = tasks_.thread(tid, ranProgram ? call.program : "");
        if (ranProgram) {
            tasks_.setPid(tid, tid);
        }
        if (call.child) {
            tasks_.begin(*call.child, ifTimed(call.span.start));
            tasks_.setPid(*call.child, call.startsThread ? tid : *call.child);
        }
        if (input_.facts.hasTimes()) {
            input_.facts.cover(call.span.range());
            tasks_.addSpan(SpanKind::Call, call.span);
        }
    }

    void finish() {
        Facts& facts = input_.facts;
        facts.rows = calls_.size();
        // Calls are in the order of their starts, so a fork comes before its child's calls.
        for (std::size_t i = 0; i < calls_.size(); ++i) {
            endTasksBefore(i);
            giveToTask(calls_[i]);
        }
        endTasksBefore(calls_.size());
        tasks_.finish("strace shows it only for a thread whose start it sees.");
        facts.notes.info("pid-not-recorded",
                         "Without -f, strace does not print the pid. The process is listed as 0.",
                         !calls_.empty() && realTid(calls_.front().tid) == kUnnamedTid ? 1 : 0);
        if (!facts.hasTimes()) {
            addTotals();
        }
    }

    void addTotals() {
        CallTotals totals(input_.facts);
        for (const Call& call : calls_) {
            totals.add({.name = call.span.name,
                        .process = tasks_.processOf(call.span.thread),
                        .calls = 1,
                        .errors = call.failed ? 1 : 0,
                        .time = call.duration});
        }
        totals.finish();
        input_.facts.notes.info("calls-without-times",
                                "The calls have no times, so they are only counted. For lanes, run "
                                "`strace -f -ttt -T`.");
    }

    struct Exit {
        std::size_t callsBefore = 0;
        std::uint64_t tid = 0;
        Nanos time{};
    };

    TextInput& input_;
    Tasks tasks_;
    std::deque<Call> calls_;
    /// By thread, the index of its unfinished call.
    std::map<std::uint64_t, std::size_t> open_;
    std::optional<std::size_t> lastCall_;
    std::vector<FrameId> frames_;
    std::deque<Exit> exits_;
    std::set<std::uint64_t> alive_;
    /// Threads that are known not to be the first.
    std::set<std::uint64_t> announced_;
    std::optional<std::uint64_t> firstTid_;
    Nanos sumOfSteps_{};
};

} // namespace

bool isStrace(const Head& head) {
    std::size_t whole = 0;
    std::size_t others = 0;
    for (const std::string& text : head.lines()) {
        if (text.starts_with("% time")) {
            break; // -C adds a summary.
        }
        const std::optional<StraceLine> line = parseStraceLine(text);
        whole += line && parseOutcome(line->rest) ? 1 : 0;
        others +=
            line || isStackLine(text) || contains(text, kMessage) || text.starts_with('#') ? 0 : 1;
    }
    return whole > others;
}

void readStrace(TextInput& input) {
    StraceReader(input).read();
}

} // namespace corelane::text
