#include "core/import/text/text_input.h"

#include "core/import/text/terminal_text.h"

#include <fmt/format.h>

namespace corelane::text {

Head::Head(std::string_view bytes, std::string_view margin) : margin_(margin) {
    std::string scratch;
    for (const std::string_view raw : linesIn(bytes)) {
        const std::optional<std::string_view> line = withoutTerminalMarks(raw, scratch, margin);
        if (line && !line->empty()) {
            lines_.emplace_back(*line);
        }
    }
}

std::string_view Head::commonIndent() const {
    std::string_view indent;
    if (!lines_.empty()) {
        indent = std::string_view(lines_.front()).substr(0, indentOf(lines_.front()));
    }
    for (const std::string& line : lines_) {
        indent = commonPrefix(indent, line);
    }
    return indent;
}

bool Head::hasLineStarting(std::string_view start) const {
    return std::ranges::any_of(
        lines_, [start](const std::string& line) { return line.starts_with(start); });
}

TextInput::TextInput(const StreamInput& input, const Head& fileHead, std::string_view table)
    : head(fileHead),
      builder(input.builder),
      catalog(input.builder.catalog),
      facts(input.builder.tables.emplace_back()),
      source_(input.source),
      lines_(input.source, input.file, LineReader::kLongestDocument) {
    facts.table = table;
    facts.file = input.file;
    facts.used = true;
    facts.clock.kind = ClockKind::Own;
}

std::optional<std::string_view> TextInput::next() {
    while (const std::optional<std::string_view> raw = lines_.next()) {
        if (const std::optional<std::string_view> line =
                withoutTerminalMarks(*raw, scratch_, head.margin())) {
            line_ = *line;
            // JSON and XML show by themselves whether they are whole.
            mayBeCutOff_ = lines_.lineIsUnterminated() && !line_.empty() &&
                           !contains("}>", line_.substr(line_.size() - 1));
            facts.digest += line_.empty() ? 0 : std::hash<std::string_view>()(line_);
            return line;
        }
    }
    return std::nullopt;
}

void TextInput::skipLine() {
    // A line that was wrapped inside "closure #1" is no comment.
    const bool isComment = line_.starts_with('#') && (line_.size() == 1 || !isDigit(line_[1]));
    if (!line_.empty() && !isComment && skipped_++ == 0) {
        firstSkipped_ = fmt::format("line {}, {}", lines_.lineNumber(), quoteExcerpt(trim(line_)));
    }
}

void TextInput::noteMissingLines(std::string_view sign, std::uint64_t count) {
    if (count > 0) {
        facts.notes.warn(
            "missing-line",
            fmt::format("{}: lines are missing or damaged, since {}.", facts.file, sign), count);
    }
}

void TextInput::refuse(const std::string& cause) const {
    throw InputError(facts.file, cause);
}

std::optional<Nanos> TextInput::sinceStart(ClockKind kind, Nanos reading) {
    if (!std::exchange(hasOrigin_, true)) {
        facts.clock = {kind, reading};
    }
    Nanos time = reading - facts.clock.origin;
    if (kind == ClockKind::TimeOfDay) {
        // Far behind the latest moment means that midnight has passed.
        while (facts.hasTimes() && time < facts.lastStart - 12h) {
            time += 24h;
        }
    }
    const bool fits = kind == facts.clock.kind && time >= 0ns && time <= kMaxTime;
    return fits ? std::optional(time) : std::nullopt;
}

ProcessId TextInput::internProcess(std::int64_t pid, std::string_view name) {
    const ProcessId process = catalog.internProcess(static_cast<Pid>(pid));
    // These tools cut names short, so a recording's name for the process is the better one.
    catalog.nameProcess(process, name, NameSource::Kernel);
    return process;
}

CoreId TextInput::internCore(std::optional<std::uint64_t> number) {
    const CoreId core = number ? catalog.internCore(*number) : CoreId();
    if (number && !core) {
        facts.notes.warn(
            "impossible-cpu",
            fmt::format("A CPU number above {} is taken for unknown.", Catalog::kMaxCores - 1));
    }
    return core;
}

ThreadId TextInput::internThread(std::uint64_t tid, ProcessId process) {
    const ThreadId thread = process ? catalog.internThread(static_cast<Tid>(tid), process)
                                    : catalog.internThread(static_cast<Tid>(tid));
    threads_.insert(thread);
    return thread;
}

ThreadId TextInput::addThread(std::uint64_t tid) {
    return *threads_.insert(catalog.addThread(static_cast<Tid>(tid))).first;
}

void TextInput::finish() {
    facts.threadsNamed.assign(threads_.begin(), threads_.end());
    if (facts.rows == 0 && skipped_ > 0) {
        refuse(fmt::format("it looks like {} output, but no record in it can be read. See {}.",
                           facts.table, firstSkipped_));
    }
    facts.notes.warn("skipped-line",
                     fmt::format("{}: a line that is not {} output was skipped. The first is {}.",
                                 facts.file, facts.table, firstSkipped_),
                     skipped_);
    if (const std::string damage = source_.damage(); !damage.empty()) {
        facts.cutOff = true;
        facts.notes.warn("cut-off",
                         facts.file + ": " + damage + ". What came before that was read.");
    } else if (mayBeCutOff_) {
        facts.notes.info("unterminated-line",
                         facts.file + " has no line break at its end. If it was cut off there, its "
                                      "last record is incomplete.");
    }
}

} // namespace corelane::text
