#include "core/merge/consistency.h"

#include "core/base/text.h"
#include "core/model/contradiction.h"

#include <fmt/format.h>

#include <set>

namespace corelane {
namespace {

[[noreturn]] void contradict(const std::string& first, const std::string& second,
                             const std::string& why) {
    throw ContradictionError(
        fmt::format("{} and {} are not from the same recording: {}. Open them one at "
                    "a time.",
                    first, second, why));
}

void checkThreads(const std::vector<Facts*>& tables, const Catalog& catalog) {
    // One file may itself put a tid in two processes, so files only need one owner in common.
    std::map<Tid, std::map<std::string_view, std::set<ProcessId>>> ownersByFile;
    for (const Facts* table : tables) {
        for (const ThreadId id : table->threadsNamed) {
            const Thread& thread = catalog[id];
            if (thread.process) {
                ownersByFile[thread.tid][table->file].insert(thread.process);
            }
        }
    }
    for (const auto& [tid, files] : ownersByFile) {
        const auto& first = *files.begin();
        const auto isShared = [&first](ProcessId owner) {
            return first.second.contains(owner);
        };
        for (const auto& [file, owners] : files) {
            if (std::ranges::none_of(owners, isShared)) {
                contradict(std::string(first.first), std::string(file),
                           fmt::format("thread {} belongs to {} in one and to {} in the other",
                                       formatHex(numberOf(tid)),
                                       catalog.labelOf(*first.second.begin()),
                                       catalog.labelOf(*owners.begin())));
            }
        }
    }
}

void checkCores(const std::vector<Facts*>& tables) {
    std::map<CoreId, std::pair<const Facts*, CoreKind>> firstClaims;
    for (const Facts* table : tables) {
        for (const auto& [core, kind] : table->coresNamed) {
            const auto& [claimant, claimed] =
                firstClaims.try_emplace(core, table, kind).first->second;
            if (claimed != kind && claimant->file != table->file) {
                contradict(claimant->file, table->file,
                           fmt::format("CPU {} is of kind {} in one and {} in the other",
                                       core.index(), claimed.label(), kind.label()));
            }
        }
    }
}

bool isCopy(const Facts& a, const Facts& b) {
    const bool sameRows = a.fromBundle || b.fromBundle ? a.used && a.timesDigest == b.timesDigest
                                                       : a.digest == b.digest;
    return a.table == b.table && a.rows == b.rows && a.used == b.used &&
           (a.file != b.file || !a.fromBundle) && sameRows;
}

bool hasPowerReadings(const Facts& table) {
    return table.data.contains(kPowerTasks.name);
}

void checkCoreCount(const Facts& table, std::size_t coreCount) {
    for (const auto& named : table.coresNamed) {
        if (coreCount > 0 && named.first.index() >= coreCount) {
            contradict(table.file, "the other files",
                       fmt::format("it names CPU {}, and their machine has {}", named.first.index(),
                                   countOf(coreCount, "core")));
        }
    }
}

void checkCopies(const Facts& a, const Facts& b) {
    const bool overlap = a.firstStart <= b.lastStart && b.firstStart <= a.lastStart;
    // Two runs of strace, or the spans of two services, may well cover the same time.
    const bool fromInstruments = a.clock.kind == ClockKind::Recording;
    const bool areAlike =
        (fromInstruments && a.table == b.table) || (hasPowerReadings(a) && hasPowerReadings(b));
    if (areAlike && a.file != b.file && !a.isFiltered && !b.isFiltered && a.hasTimes() &&
        b.hasTimes() && overlap) {
        contradict(a.file, b.file,
                   fmt::format("each has a different {} table for the same time", a.table));
    }
}

} // namespace

void checkOneRecording(const std::vector<Facts*>& tables, const Catalog& catalog,
                       std::size_t coreCount) {
    checkThreads(tables, catalog);
    checkCores(tables);
    for (const Facts* table : tables) {
        if (table->isFromAnotherTool()) {
            checkCoreCount(*table, coreCount);
        }
    }
    for (std::size_t second = 1; second < tables.size(); ++second) {
        for (std::size_t first = 0; first < second; ++first) {
            checkCopies(*tables[first], *tables[second]);
        }
    }
}

void dropRepeatedTables(std::vector<Facts*>& tables, Notes& notes) {
    std::vector<const Facts*> kept;
    std::erase_if(tables, [&](const Facts* table) {
        const bool repeated = std::ranges::any_of(
            kept, [table](const Facts* earlier) { return isCopy(*earlier, *table); });
        if (!repeated) {
            kept.push_back(table);
        }
        if (repeated && table->rows > 0) {
            notes.info("repeated-table",
                       fmt::format("{} repeats a {} table that was already read; it counts once.",
                                   table->file, table->table));
        }
        return repeated;
    });
}

} // namespace corelane
