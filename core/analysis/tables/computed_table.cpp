#include "core/analysis/tables/computed_table.h"

namespace corelane {

void ComputedTable::add(std::string mnemonic, std::string type, Reader read) {
    Schema wider = schema();
    wider.columns.push_back({std::move(mnemonic), std::move(type)});
    setSchema(std::move(wider));
    readers_.add(std::move(read));
    // The model has lanes of its own.
    Roles hidden = roles();
    hidden.display = Display::None;
    setRoles(std::move(hidden));
}

void ComputedTable::addRange(const std::function<TimeRange(std::size_t)>& range) {
    add("start", "start-time", [range](std::size_t row) { return startCell(range(row).start); });
    add("end", "start-time", [range](std::size_t row) { return startCell(range(row).end); });
    add("duration", "duration",
        [range](std::size_t row) { return lengthCell(range(row).length()); });
}

void ComputedTable::addThread(const Catalog& catalog,
                              const std::function<ThreadId(std::size_t)>& thread) {
    add("thread", "thread",
        [thread](std::size_t row) { return Value::of(ValueKind::Thread, thread(row)); });
    add("process", "process", [&catalog, thread](std::size_t row) {
        const ThreadId id = thread(row);
        return Value::of(ValueKind::Process, id ? catalog[id].process : ProcessId());
    });
}

void ComputedTable::addCore(const Catalog& catalog,
                            const std::function<CoreId(std::size_t)>& core) {
    IdVector<CoreId, Value> kinds;
    for (const Core& each : catalog.cores()) {
        kinds.add(word(each.kind.known() ? each.kind.label() : ""));
    }
    add("core", "core", [core](std::size_t row) { return Value::of(ValueKind::Core, core(row)); });
    add("core-kind", "string", [core, kinds](std::size_t row) {
        const CoreId id = core(row);
        return id ? kinds[id] : Value();
    });
}

void ComputedTable::setFinder(Finder finder, bool findsThreads) {
    finder_ = std::move(finder);
    findsThreads_ = findsThreads;
}

ValueKinds ComputedTable::kindsIn(ColumnId column) const {
    const Encoding encoding = schema()[column].cellType().encoding;
    return ValueKinds().set(
        indexOf(encoding <= Encoding::Core ? ValueKind::Number : ValueKind::Text));
}

} // namespace corelane
