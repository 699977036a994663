#include "core/import/bundle/run_details.h"
#include "core/import/bundle/symbol_source.h"

namespace corelane::bundle {
namespace {

/// The unnamed fields of a PFTSymbolData. Its pairs of address and line are followed by the
/// function's start and size.
enum SymbolField : std::size_t {
    Name = 0,
    File = 1,
    SymbolOwner = 2,
    PairCount = 4,
    FirstPair = 5
};

/// In a PFTPersistentSymbols, the symbols are the unnamed fields from this one on.
constexpr std::size_t kFirstSymbol = 5;

/// Archived objects can be shared, so a small file could list one large table very many times.
constexpr std::size_t kMaxFields = 50'000'000;

class FormSymbols final : public SymbolSource {
public:
    FormSymbols(const Archived& byPid, Catalog& catalog) : catalog_(catalog) {
        for (const auto& [pid, store] : byPid.intKeyedEntries()) {
            ProcessSymbols& process = processes_[static_cast<Pid>(pid)];
            const std::vector<Archived> fields = fieldsOf(store);
            for (std::size_t i = kFirstSymbol; i < fields.size(); ++i) {
                addSymbol(fieldsOf(fields[i]), process);
            }
            std::ranges::stable_sort(process.ranges, {},
                                     [](const Range& r) { return std::pair(r.start, r.size); });
        }
    }

    Found lookUp(Pid pid, std::uint64_t address) override {
        const ProcessSymbols& process = processes_[pid];
        if (const auto listed = process.listed.find(address); listed != process.listed.end()) {
            return found(listed->second);
        }
        const Range* range = recordHolding(process.ranges, address);
        return range != nullptr ? found(range->symbol) : Found();
    }

private:
    struct Symbol {
        StringId name;
        StringId file;
        ImageId image;
        std::uint32_t line = 0;
    };

    struct Range {
        std::uint64_t start = 0;
        std::uint64_t size = 0;
        Symbol symbol;
    };

    struct ProcessSymbols {
        std::unordered_map<std::uint64_t, Symbol> listed;
        std::vector<Range> ranges;
    };

    std::vector<Archived> fieldsOf(const Archived& object) {
        std::vector<Archived> fields = object.unnamedFields();
        fieldsRead_ += fields.size();
        if (fieldsRead_ > kMaxFields) {
            throw DamagedData("it has too many symbols");
        }
        return fields;
    }

    void addSymbol(const std::vector<Archived>& fields, ProcessSymbols& process) {
        const std::uint64_t pairs =
            fields.size() > PairCount ? fields[PairCount].integer().value_or(0) : 0;
        const std::size_t end = FirstPair + 2 * std::min<std::uint64_t>(pairs, fields.size());
        if (fields.size() < end + 2) {
            return;
        }
        StringPool& strings = catalog_.strings;
        const Image image{strings.intern(fields[SymbolOwner]["$0"].text()),
                          strings.intern(fields[SymbolOwner]["$1"].text()),
                          {}};
        Symbol symbol{strings.intern(fields[Name].text()), strings.intern(fields[File].text()),
                      fields[SymbolOwner] ? catalog_.stacks.intern(image) : ImageId()};
        process.ranges.push_back(
            {fields[end].integer().value_or(0), fields[end + 1].integer().value_or(0), symbol});
        for (std::size_t i = FirstPair; i < end; i += 2) {
            symbol.line = static_cast<std::uint32_t>(fields[i + 1].integer().value_or(0));
            process.listed[fields[i].integer().value_or(0)] = symbol;
        }
    }

    Found found(const Symbol& symbol) const {
        return {symbol.image,
                {{catalog_.strings[symbol.name], catalog_.strings[symbol.file], symbol.line}}};
    }

    Catalog& catalog_;
    std::map<Pid, ProcessSymbols> processes_;
    std::size_t fieldsRead_ = 0;
};

} // namespace

std::unique_ptr<SymbolSource> formSymbols(const SymbolContext& context) {
    const Archived byPid = runDataIn(context.form, context.run)["symbolsByPid"];
    return byPid ? std::make_unique<FormSymbols>(byPid, context.catalog) : nullptr;
}

} // namespace corelane::bundle
