#pragma once

#include "core/import/stream_input.h"
#include "core/import/text/scan.h"
#include "core/io/line_reader.h"

namespace corelane::text {

/// The first lines of a file that are not blank, without what a terminal adds.
class Head {
public:
    /// `margin` is white space that was put before each line, as for a block of code in Markdown.
    explicit Head(std::string_view bytes, std::string_view margin = {});

    const std::vector<std::string>& lines() const { return lines_; }
    const std::string& margin() const { return margin_; }

    /// The white space that all lines start with.
    std::string_view commonIndent() const;

    /// Whether a line passes the test among the first few, where a banner or a heading stands.
    template <class Test>
    bool opensWith(Test test) const {
        constexpr std::size_t kOpeningLines = 16;
        return std::ranges::any_of(std::span(lines_).first(std::min(kOpeningLines, lines_.size())),
                                   test);
    }

    bool hasLineStarting(std::string_view start) const;

private:
    std::string margin_;
    std::vector<std::string> lines_;
};

/// One file of another tool: its lines going in, and its table coming out.
class TextInput {
public:
    TextInput(const StreamInput& input, const Head& fileHead, std::string_view table);

    const Head& head;
    TraceBuilder& builder;
    Catalog& catalog;
    Facts& facts;

    /// As `withoutTerminalMarks` leaves it, and valid until the next call. None at the end.
    std::optional<std::string_view> next();

    /// Counts the last line as not understood, unless it is blank or a comment.
    void skipLine();

    /// Warns that lines have been taken out. `sign` says what shows it.
    void noteMissingLines(std::string_view sign, std::uint64_t count = 1);

    [[noreturn]] void refuse(const std::string& cause) const;

    /// Makes the first moment that is passed the table's time 0, and counts from it.
    /// None for a moment before it, or too long after.
    std::optional<Nanos> sinceStart(ClockKind kind, Nanos reading);

    ProcessId internProcess(std::int64_t pid, std::string_view name);
    /// None for no number, and with a warning for one that no machine has.
    CoreId internCore(std::optional<std::uint64_t> number);
    /// Also lists the thread as one that the table speaks of.
    ThreadId internThread(std::uint64_t tid, ProcessId process);
    /// A new thread in no process, for a tid that was reused.
    ThreadId addThread(std::uint64_t tid);

    /// Reports what was skipped. Throws InputError when that was everything.
    void finish();

private:
    ByteSource& source_;
    LineReader lines_;
    std::string scratch_;
    std::string_view line_;
    std::uint64_t skipped_ = 0;
    std::string firstSkipped_;
    bool mayBeCutOff_ = false;
    bool hasOrigin_ = false;
    std::set<ThreadId> threads_;
};

} // namespace corelane::text
