#include "core/import/bundle/run_reader.h"

#include "core/base/text.h"
#include "core/base/workers.h"
#include "core/import/bundle/table_reader.h"
#include "core/import/bundle/unplaced_symbols.h"
#include "core/import/bundle/unread_instruments.h"
#include "core/import/instruments/table_registry.h"

#include <fmt/format.h>

namespace corelane::bundle {
namespace {

constexpr std::string_view kCopyAgain =
    "The bundle is incomplete: copy or archive all of it again.";

/// Why a table was not read.
struct Failure {
    std::string cause;
    /// Its rows are not in the bundle, so an export would not have them either.
    bool isMissing = false;
};

/// A table that repeats what better ones say is inflated only when none of those could be read.
struct Fallback {
    std::string_view table;
    std::string_view better;
};

constexpr std::array kFallbacks{
    Fallback{"time-sample", "time-profile cpu-profile counters-profile"},
    Fallback{"context-switch", "thread-state"}};

const Fallback* fallbackFor(std::string_view table) {
    const auto* const found = std::ranges::find(kFallbacks, table, &Fallback::table);
    return found == kFallbacks.end() ? nullptr : found;
}

bool isKnown(const Store& store) {
    return instruments::findKnownTable(store.schema.name) != nullptr;
}

/// Instruments makes its tables from these, so a bundle is whole without them.
bool holdsRawEvents(std::string_view table) {
    return table.starts_with("kdebug");
}

/// A bundle has many empty stores, which go unlisted. This one says that hangs were looked for.
bool recordsThatNothingHung(const Store& store) {
    return store.schema.name == "potential-hangs" && store.rowCount == 0U;
}

class RunReader {
public:
    RunReader(Members& members, int run, std::vector<Store> stores, const BundleRequest& request,
              TraceBuilder& builder)
        : members_(members),
          run_(run),
          stores_(std::move(stores)),
          request_(request),
          builder_(builder),
          name_(request.place.name) {}

    void read() {
        prepareMembers();
        readForm();
        readConfiguration();
        const Uniquers uniquers(members_, folderOfRun(run_));
        if (!uniquers.essentialProblem.empty()) {
            refuse("the values that all its tables share cannot be read (" +
                   uniquers.essentialProblem + ")");
        }
        if (!uniquers.narrativeProblem.empty()) {
            warn("damaged-narratives",
                 "its narratives cannot be read (" + uniquers.narrativeProblem +
                     "), so preemptions have no reasons, and the messages and descriptions in its "
                     "tables are empty.");
        }
        const std::uint64_t bias =
            symbolsAreInForm_ ? 0 : findAddressBias(members_, stores_, uniquers.arrays);
        StackReader stacks(uniquers.arrays, symbols_.get(), bias, builder_.catalog);
        CellResolver cells(uniquers, stacks, threadLabels_, builder_.catalog);
        TableReader tables(members_, cells, builder_.catalog, request_.progress, request_.workers);

        readTables(tables, true, [](const Store& store) {
            return isKnown(store) ? fallbackFor(store.schema.name) == nullptr
                                  : !isReadOnDemand(store.schema.name);
        });
        readTables(tables, true, [this](const Store& store) { return isNeededFallback(store); });
        builder_.notes.info("unnamed-frames",
                            "The bundle has no name for an address, so it is shown in hex.",
                            stacks.unnamedAddresses());
        refuseIfNothingWasRead();
        readDemandedTables(tables);
        report();
    }

private:
    std::string configurationMember() const {
        return folderOfRun(run_) + "/core-config/exposedTableInfo.plist";
    }

    void prepareMembers() {
        std::vector<std::string> names = members_.below(std::string(kSymbolArchiveFolder));
        std::ranges::copy(Uniquers::membersIn(folderOfRun(run_)), std::back_inserter(names));
        names.insert(names.end(), {kFormMember, configurationMember()});
        for (const Store& store : stores_) {
            if ((isKnown(store) || builder_.demand.wants(store.schema.name)) &&
                store.rowCount > 0U) {
                names.push_back(store.rowsMember());
            }
        }
        members_.prepare(names);
    }

    void readForm() {
        try {
            formBytes_ = members_.read(kFormMember);
            const Archived form = Archived::topOf(formBytes_);
            if (!runDataIn(form, run_)) {
                throw DamagedData(
                    fmt::format("{}: it does not describe run {}", kFormMember, run_));
            }
            for (const int other : runsIn(form)) {
                if (!builder_.runs.contains(other)) {
                    warn("damaged-run",
                         fmt::format("run {} was recorded, but the bundle has no tables of it.",
                                     other));
                }
            }
            if (const std::vector<std::string> unread = unreadInstrumentsIn(form);
                !unread.empty()) {
                builder_.notes.info("unread-instrument",
                                    fmt::format("Corelane does not read the data of {}.",
                                                describeInstruments(unread)));
            }
            threadLabels_ = readRunDetails(runDataIn(form, run_), run_, builder_);
            const SymbolContext context{members_,         form,          run_, name_,
                                        builder_.catalog, builder_.notes};
            symbols_ = formSymbols(context);
            symbolsAreInForm_ = symbols_ != nullptr;
            symbols_ = symbols_ ? std::move(symbols_) : archiveSymbols(context);
        } catch (const DamagedData& error) {
            const std::string state = members_.has(kFormMember)
                                          ? fmt::format("cannot be read ({})", error.what())
                                          : "is missing";
            warn("missing-form",
                 fmt::format(
                     "{} {}, and with it the device and the core kinds. Frames are named only "
                     "where dyld's events give their images.",
                     kFormMember, state));
            symbols_ = archiveSymbolsWithoutForm(
                {members_, {}, run_, name_, builder_.catalog, builder_.notes});
            builder_.unplacedSymbols = readSymbolArchives(members_, builder_.notes);
        }
    }

    void readConfiguration() {
        RunConfiguration configuration;
        try {
            configuration = readRunConfiguration(members_.read(configurationMember()));
        } catch (const DamagedData&) {
            return; // It only repeats what other members say.
        }
        RecordingInfo& info = builder_.runs[run_].info;
        info.coreCount = info.coreCount > 0 ? info.coreCount : configuration.coreCount;
        // Some forms give a version and no platform.
        if (!configuration.system.empty() && !contains(info.system, "OS")) {
            info.system = configuration.system;
        }
        builder_.catalog.coresAreAlike = builder_.catalog.coresAreAlike || configuration.isIntel;
        builder_.runs[run_].scope = configuration.scope;
        for (const std::string& table : configuration.tables) {
            const auto holdsIt = [&table](const Store& store) {
                return store.schema.name == table;
            };
            if (instruments::findKnownTable(table) != nullptr && !holdsRawEvents(table) &&
                std::ranges::none_of(stores_, holdsIt)) {
                failures_[table] = {"its store is missing", true};
            }
        }
    }

    bool isNeededFallback(const Store& store) const {
        const Fallback* fallback = fallbackFor(store.schema.name);
        return fallback != nullptr && std::ranges::none_of(results_, [fallback](const auto& entry) {
                   return contains(fallback->better, entry.second.table);
               });
    }

    Facts blankFacts(const Store& store) const {
        Facts facts;
        facts.table = store.schema.name;
        facts.file = name_;
        facts.run = run_;
        facts.fromBundle = true;
        return facts;
    }

    /// They add nothing to the model, nor to the notes on symbols, so that every command says the
    /// same whichever tables it asks for.
    void readDemandedTables(TableReader& reader) {
        const Notes notes = builder_.notes;
        readTables(reader, false, [this](const Store& store) {
            return builder_.demand.wants(store.schema.name) && !tried_.contains(&store);
        });
        builder_.notes = notes;
    }

    template <class Predicate>
    void readTables(TableReader& reader, bool forModel, Predicate wanted) {
        std::vector<const Store*> chosen;
        for (const Store& store : stores_) {
            const bool isNeeded = forModel && isKnown(store) && !holdsRawEvents(store.schema.name);
            if (!store.schema.name.empty() && store.rowCount != 0U &&
                (isNeeded || members_.has(store.rowsMember())) && wanted(store)) {
                chosen.push_back(&store);
                tried_.insert(&store);
                request_.progress.expect(store.rowCount.value_or(0) * store.rowSize);
            }
        }
        // The largest first, so that the workers finish together.
        std::ranges::stable_sort(chosen, std::greater<>(), [](const Store* s) {
            return s->rowCount.value_or(0) * s->rowSize;
        });
        std::mutex resultsMutex;
        parallelFor(chosen.size(), request_.workers, [&](std::size_t i) {
            const Store& store = *chosen[i];
            Facts facts = blankFacts(store);
            try {
                reader.read(store, {builder_.demand.wants(store.schema.name), forModel}, facts);
                const std::lock_guard lock(resultsMutex);
                results_.emplace(&store, std::move(facts));
            } catch (const DamagedData& error) {
                const std::lock_guard lock(resultsMutex);
                (forModel && isKnown(store) ? failures_ : lesserFailures_)[store.schema.name] = {
                    error.what(), !members_.has(store.rowsMember())};
            }
        });
    }

    void refuseIfNothingWasRead() const {
        const auto hasTimes = [](const auto& entry) {
            return entry.second.hasTimes();
        };
        if (!failures_.empty() && std::ranges::none_of(results_, hasTimes)) {
            refuse(fmt::format("its {} table cannot be read ({})", failures_.begin()->first,
                               failures_.begin()->second.cause));
        }
    }

    void report() {
        failures_.merge(lesserFailures_);
        builder_.runs[run_].asksForSamples = std::ranges::any_of(stores_, [](const Store& store) {
            return store.schema.name.ends_with("-profile") && store.rowCount == 0U;
        });
        for (const Store& store : stores_) {
            if (const auto result = results_.find(&store); result != results_.end()) {
                builder_.tables.push_back(std::move(result->second));
            } else if (store.schema.name.empty()) {
                warn("damaged-table",
                     fmt::format("{} cannot be read ({}).", baseName(store.folder), store.problem));
            } else if (store.rowCount > 0U && !failures_.contains(store.schema.name)) {
                listUnread(store);
            } else if (recordsThatNothingHung(store)) {
                instruments::TableSink(
                    store.schema, {builder_.demand.wants(store.schema.name), false},
                    builder_.catalog, builder_.tables.emplace_back(blankFacts(store)))
                    .finish();
            }
        }
        for (const auto& [table, failure] : failures_) {
            warn("damaged-table",
                 fmt::format("its {} table cannot be read ({}). {}", table, failure.cause,
                             failure.isMissing ? std::string(kCopyAgain)
                                               : fetchOrAdvise(request_.place, run_, {table})));
        }
    }

    void listUnread(const Store& store) {
        if (!members_.has(store.rowsMember())) {
            builder_.notes.info(
                "missing-rows",
                fmt::format("The rows of a {} store are missing. No lane depends on them.",
                            store.schema.name),
                *store.rowCount);
            return;
        }
        Facts& facts = builder_.tables.emplace_back(blankFacts(store));
        facts.rows = *store.rowCount;
        facts.used = store.problem.empty();
    }

    void warn(std::string_view code, const std::string& text) {
        builder_.notes.warn(code, name_ + ": " + text);
    }

    [[noreturn]] void refuse(const std::string& cause) const {
        const auto isMissing = [](const auto& entry) {
            return entry.second.isMissing;
        };
        if (!failures_.empty() && std::ranges::all_of(failures_, isMissing)) {
            throw InputError(name_, fmt::format("{}. {}", cause, kCopyAgain));
        }
        std::vector<std::string> tables;
        for (const std::string& table : mainTables()) {
            const auto holdsIt = [&table](const Store& s) {
                return s.schema.name == table && s.rowCount != 0U;
            };
            if (std::ranges::any_of(stores_, holdsIt) || failures_.contains(table)) {
                tables.push_back(table);
            }
        }
        throw InputError(
            name_, cause + ". The bundle is damaged, or in a format that Corelane does not know. " +
                       fetchOrAdvise(request_.place, run_, tables.empty() ? mainTables() : tables));
    }

    Members& members_;
    int run_;
    std::vector<Store> stores_;
    const BundleRequest& request_;
    TraceBuilder& builder_;
    std::string name_;

    std::string formBytes_;
    ThreadLabels threadLabels_;
    std::unique_ptr<SymbolSource> symbols_;
    bool symbolsAreInForm_ = false;
    std::map<const Store*, Facts> results_;
    std::set<const Store*> tried_;
    std::map<std::string, Failure> failures_;
    /// Of the tables that no analysis depends on. The bundle opens without them.
    std::map<std::string, Failure> lesserFailures_;
};

} // namespace

std::string folderOfRun(int run) {
    return fmt::format("corespace/run{}/core", run);
}

std::vector<Store> describeStores(Members& members, int run) {
    const std::string prefix = folderOfRun(run) + "/stores/indexed-store-";
    std::vector<std::string> folders;
    std::vector<std::string> names;
    for (const int number : members.numberedFolders(prefix)) {
        const std::vector<std::string> own =
            descriptionMembers(folders.emplace_back(prefix + std::to_string(number)));
        names.insert(names.end(), own.begin(), own.end());
        if (!members.has(own.back())) {
            names.push_back(folders.back() + "/bulkstore");
        }
    }
    members.prepare(names);

    std::vector<Store> stores;
    for (const std::string& folder : folders) {
        Store& store = stores.emplace_back(describeStore(members, folder));
        try {
            store.rowCount =
                store.rowCount ? *store.rowCount : StoreReader(members, store).rowCount();
        } catch (const DamagedData& error) {
            store.problem = store.problem.empty() ? error.what() : store.problem;
        }
    }
    return stores;
}

void readRun(Members& members, int run, std::vector<Store> stores, const BundleRequest& request,
             TraceBuilder& builder) {
    RunReader(members, run, std::move(stores), request, builder).read();
}

} // namespace corelane::bundle
