#include "core/import/macos/task_table.h"

namespace corelane::text {
namespace {

std::string_view cut(std::string_view line, std::size_t start, std::size_t width) {
    return line.substr(std::min(start, line.size()), width);
}

std::optional<double> at(const std::vector<double>& numbers, std::size_t index) {
    return index < numbers.size() ? std::optional(numbers[index]) : std::nullopt;
}

/// As the second half of a wrapped row has. A name may start with a number, but has no padding in
/// it.
bool hasFiguresForName(std::string_view cell) {
    const bool isPadded = contains(trim(cell), "  ");
    const std::string_view first = takeWord(cell);
    return isPadded && (first.starts_with('[') || first.starts_with('-') || parseDecimal(first));
}

} // namespace

bool TaskTable::isHeading(std::string_view line) {
    return line.starts_with("Name ") && contains(line, " ID ") && contains(line, "CPU ms/s");
}

TaskTable::TaskTable(std::string_view heading)
    : nameWidth_(heading.find(" ID ") + 1),
      cpu_(find(heading, "CPU ms/s")),
      user_(find(heading, "User%")),
      wakeups_(find(heading, "Wakeups" + std::string(between(heading, "Wakeups", ")")))),
      qos_(find(heading, "QoS (L/T)")),
      performance_(find(heading, "%PCPU")),
      energy_(find(heading, "Energy Impact")) {}

TaskTable::Place TaskTable::find(std::string_view heading, std::string_view title) {
    const std::size_t start = heading.find(title);
    return start == kNowhere ? Place() : Place{start, title.size() + 1};
}

std::vector<double> TaskTable::numbersIn(std::string_view line, Place place) {
    std::vector<double> numbers;
    // A large number may stick out of its column on the right.
    const std::size_t end = std::min(line.find(' ', place.start + place.width - 1), line.size());
    if (place.width == 0 || end <= place.start) {
        return numbers;
    }
    for (const std::string_view word : splitWords(cut(line, place.start, end - place.start))) {
        if (const std::optional<double> number = parseDecimal(word)) {
            numbers.push_back(*number);
        }
    }
    return numbers;
}

bool TaskTable::isGroup(std::string_view line) const {
    return !hasFiguresForName(cut(line, 0, nameWidth_)) && user_.width > 0 &&
           numbersIn(line, user_).empty() && !numbersIn(line, cpu_).empty();
}

std::optional<PowerSample::Task> TaskTable::parse(std::string_view line) const {
    const std::optional<std::int64_t> pid =
        parseSigned(trim(cut(line, nameWidth_, cpu_.start - nameWidth_)));
    const std::optional<double> milliseconds = at(numbersIn(line, cpu_), 0);
    if (!pid || !milliseconds || hasFiguresForName(cut(line, 0, nameWidth_))) {
        return std::nullopt;
    }
    const std::vector<double> wakeups = numbersIn(line, wakeups_);
    PowerSample::Task task{.pid = *pid,
                           .name = std::string(trim(line.substr(0, nameWidth_))),
                           .cores = *milliseconds / 1000,
                           .interruptWakeups = at(wakeups, 0),
                           .idleWakeups = at(wakeups, 1),
                           .energyImpact = at(numbersIn(line, energy_), 0)};
    if (const std::optional<double> percent = at(numbersIn(line, performance_), 0)) {
        task.performanceShare = *percent / 100;
    }
    const std::string_view tiers = cut(line, qos_.start, qos_.width);
    task.latencyTier = parseUnsigned(trim(tiers.substr(0, tiers.find('/'))));
    return task;
}

} // namespace corelane::text
