#include "core/import/text/formats.h"
#include "core/import/text/profile.h"

namespace corelane::text {
namespace {

/// The name of the map, for a line such as "@us[" or "@lat:".
std::optional<std::string_view> mapOpenedBy(std::string_view line) {
    const std::size_t end = line.find_first_of("[:");
    if (!line.starts_with('@') || end == kNowhere ||
        (end > 1 && !isIdentifier(line.substr(1, end - 1)))) {
        return std::nullopt;
    }
    return line.substr(0, end);
}

bool isHistogramRow(std::string_view line) {
    return (line.starts_with('[') || line.starts_with('(')) && line.ends_with('|');
}

class MapReader {
public:
    explicit MapReader(TextInput& input) : input_(input) {}

    void read() {
        while (const std::optional<std::string_view> line = input_.next()) {
            if (const std::optional<std::string_view> name = mapOpenedBy(*line)) {
                startEntry(*name);
                isOpen_ = (*line)[name->size()] == '[';
                if (isOpen_) {
                    takeKeys(line->substr(name->size() + 1));
                }
            } else if (isOpen_ && indentOf(*line) > 0) {
                stacks_.back().push_back(internFrame(input_.catalog, parseFrame(trim(*line))));
            } else if (isOpen_ && (line->starts_with(',') || line->starts_with(']'))) {
                takeKeys(*line);
            } else if (!isHistogramRow(*line) && !line->starts_with("Attach")) {
                input_.skipLine();
            }
        }
        finish();
    }

private:
    struct Map {
        std::string name;
        bool hasStacks = false;
        std::vector<std::pair<StackId, std::uint64_t>> entries{};
        /// Those that break off, or whose value is no count.
        std::uint64_t skippedEntries = 0;
    };

    void startEntry(std::string_view name) {
        if (isOpen_) {
            ++maps_.back().skippedEntries;
        }
        if (maps_.empty() || maps_.back().name != name) {
            maps_.push_back({std::string(name)});
        }
        stacks_.assign(1, {});
        keys_.clear();
    }

    /// Keys are parted by commas, and the last is followed by "]: value".
    void takeKeys(std::string_view text) {
        const std::size_t close = text.rfind("]:");
        for (const std::string_view key : split(text.substr(0, close), ',')) {
            if (!trim(key).empty()) {
                keys_.push_back(internFrame(input_.catalog, {.symbol = trim(key)}));
            }
        }
        stacks_.emplace_back();
        if (close != kNowhere) {
            endEntry(parseUnsigned(trim(text.substr(close + 2))));
        }
    }

    void endEntry(std::optional<std::uint64_t> value) {
        isOpen_ = false;
        std::erase_if(stacks_, [](const std::vector<FrameId>& stack) { return stack.empty(); });
        // The script may name the user stack first. It is the one with addresses in user space.
        if (stacks_.size() == 2 && isInUserSpace(stacks_[0]) && !isInUserSpace(stacks_[1])) {
            std::swap(stacks_[0], stacks_[1]);
        }
        StackTable& table = input_.catalog.stacks;
        std::ranges::reverse(keys_); // The first key is the root.
        StackId stack = table.intern(keys_);
        for (auto part = stacks_.rbegin(); part != stacks_.rend(); ++part) {
            stack = table.intern(*part, stack);
        }
        if (value) {
            maps_.back().entries.emplace_back(stack, *value);
            maps_.back().hasStacks = maps_.back().hasStacks || !stacks_.empty();
        } else {
            ++maps_.back().skippedEntries;
        }
    }

    bool isInUserSpace(const std::vector<FrameId>& stack) const {
        const Catalog& catalog = input_.catalog;
        return std::ranges::any_of(stack, [&catalog](FrameId id) {
            const Frame& frame = catalog.stacks[id];
            return frame.symbol
                       ? isAnyOf(catalog.strings[frame.symbol], {"main", "_start", "start_thread"})
                       : !isKernelAddress(frame.address);
        });
    }

    void finish() {
        const auto chosen = std::ranges::find_if(maps_, &Map::hasStacks);
        if (chosen == maps_.end()) {
            input_.refuse("bpftrace output with no map of numbers by stack. Corelane reads maps "
                          "such as `@[kstack, ustack, comm] = count()`.");
        }
        Profile profile(input_.facts, WeightUnit::Events);
        std::set<std::string> others;
        for (const Map& map : maps_) {
            if (map.name != chosen->name) {
                others.insert(printable(map.name));
                continue;
            }
            for (const auto& [stack, value] : map.entries) {
                profile.add({.stack = stack}, value);
                ++input_.facts.rows;
            }
            input_.facts.notes.warn(
                "entry-without-count",
                "An entry of the map that breaks off, or whose value is not a count, was skipped.",
                map.skippedEntries);
        }
        noteUnstatedUnit(input_.facts);
        input_.facts.notes.info("unused-map",
                                "The stacks are those of the map " + printable(chosen->name) +
                                    ". Not used: " + join({others.begin(), others.end()}, ", ") +
                                    ".",
                                others.empty() ? 0 : 1);
        if (isOpen_) {
            noteCutOffStack(input_.facts);
        }
    }

    TextInput& input_;
    std::vector<Map> maps_;
    bool isOpen_ = false;
    /// Of the open entry. Each stack is leaf first.
    std::vector<std::vector<FrameId>> stacks_;
    std::vector<FrameId> keys_;
};

} // namespace

bool isBpftraceMaps(const Head& head) {
    const std::vector<std::string>& lines = head.lines();
    const bool hasBanner = head.opensWith([](std::string_view line) {
        return line.starts_with("Attach") && contains(line, " probe");
    });
    const auto opensMap = [](std::string_view line) {
        return mapOpenedBy(line).has_value();
    };
    const auto hasValue = [](std::string_view line) {
        return parseUnsigned(between(line, "]: ", " ")).has_value();
    };
    return std::ranges::any_of(lines, opensMap) &&
           (hasBanner || (head.opensWith(opensMap) && std::ranges::any_of(lines, hasValue)));
}

void readBpftraceMaps(TextInput& input) {
    MapReader(input).read();
}

} // namespace corelane::text
