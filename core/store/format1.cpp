#include "core/store/format1.h"

namespace corelane::store {
namespace {

template <class T>
T nextOf(Decoder& decoder) {
    T value{};
    decoder(value);
    return value;
}

/// Each item takes a byte at least, so a false count soon runs out of them.
template <class Read>
void forEachItem(Decoder& decoder, Read read) {
    for (auto left = nextOf<std::uint64_t>(decoder); left > 0; --left) {
        read();
    }
}

Value flagCell(std::optional<bool> flag) {
    return flag ? Value{*flag ? 1U : 0U, ValueKind::Number} : Value();
}

/// Values in braces are read from left to right, which these functions depend on.
class Format1Reader {
public:
    explicit Format1Reader(Decoder& decoder) : decoder_(decoder) {}

    void readInstrumentsReadings() {
        const ToolTable thermal{kThermalStateTable,
                                "start:start-time duration:duration "
                                "thermal-state:thermal-state is-induced:boolean"};
        const ToolTable activity{kActivityTable,
                                 "start:start-time duration:duration process:process "
                                 "app-nap:boolean cpu-total:duration-on-core"};
        const ToolTable load{"system-load", "start:start-time duration:duration load:load"};
        forEachItem(decoder_, [&] {
            add(thermal, {start(), length(), text(), flagCell(next<bool>())});
        });
        forEachItem(decoder_, [&] {
            forEachItem(decoder_, [&] {
                add(activity, {start(), length(), process(), flagCell(maybe<bool>()),
                               lengthCell(maybe<Nanos>())});
            });
        });
        forEachItem(decoder_, [&] { add(load, {start(), length(), decimalCell(next<double>())}); });
    }

    void readToolReadings() {
        forEachItem(decoder_, [&] {
            const Value series = countCell(result_.counters.size());
            auto& [name, unit] = result_.counters.emplace_back();
            decoder_(name, unit);
            forEachItem(decoder_, [&] {
                add(kPowerCounters,
                    {start(), length(), series, decimalCell(next<double>()), series});
            });
        });
        forEachItem(decoder_, [&] {
            add(kPowerTasks, {start(), length(), process(), decimalCell(next<double>()), figure(),
                              figure(), figure(), figure(), tier()});
        });
        forEachItem(decoder_, [&] { add(kProcessCpu, {process(), lengthCell(next<Nanos>())}); });
        forEachItem(decoder_, [&] {
            add(kCallCounts, {text(), process(), countCell(next<std::uint64_t>()),
                              countCell(maybe<std::uint64_t>()), lengthCell(maybe<Nanos>()),
                              lengthCell(maybe<Nanos>())});
        });
        forEachItem(decoder_, [&] {
            add(kExecs, {startCell(maybe<Nanos>()), process(), signedCell(maybe<std::int64_t>()),
                         text(), text(), signedCell(maybe<std::int64_t>())});
        });
    }

    Format1Tables take() { return std::move(result_); }

private:
    template <class T>
    T next() {
        return nextOf<T>(decoder_);
    }
    template <class T>
    std::optional<T> maybe() {
        return next<std::optional<T>>();
    }

    Value start() { return startCell(next<Nanos>()); }
    Value length() { return lengthCell(next<Nanos>()); }
    Value text() { return Value::of(ValueKind::Text, next<StringId>()); }
    Value process() { return Value::of(ValueKind::Process, next<ProcessId>()); }
    Value figure() { return decimalCell(maybe<double>()); }
    Value tier() {
        const std::optional<int> tier = maybe<int>();
        return tier >= 0 ? countCell(static_cast<std::uint64_t>(*tier)) : Value();
    }

    void add(const ToolTable& table, std::initializer_list<Value> row) {
        addToolRow(result_.tables, table, row);
    }

    Decoder& decoder_;
    Format1Tables result_;
};

} // namespace

Format1Tables decodeFormat1(Decoder& decoder, Inventory& inventory, Trace& trace) {
    Format1Reader reader(decoder);
    transferCatalog(decoder, inventory);
    decoder(inventory.notes);
    transferLengths(decoder, inventory);
    transferScope(decoder, trace);
    reader.readInstrumentsReadings();
    decoder(trace.policies, trace.coreMasks, trace.images, trace.eventNames);
    reader.readToolReadings();
    decoder(trace.isFromOtherTools, trace.tables);
    return reader.take();
}

void Format1Tables::moveInto(Trace& trace) {
    StringPool& strings = trace.catalog.strings;
    if (const auto table = tables.find(kPowerCounters.name); table != tables.end()) {
        table->second.rewrite([&](std::span<Value> cells) {
            Value& name = cells[kPowerCounters["name"].index()];
            const auto& series = counters[name.bits];
            name = Value::of(ValueKind::Text, strings.intern(series.first));
            cells[kPowerCounters["unit"].index()] =
                Value::of(ValueKind::Text, strings.intern(series.second));
            return true;
        });
    }
    // Format 1 had one list for Instruments' thermal states and powermetrics' pressures.
    const auto thermal = tables.find(kThermalStateTable);
    if (thermal != tables.end() &&
        std::ranges::count(trace.tables, kThermalStateTable, &TableInfo::name) == 0) {
        for (std::size_t index = 0; index < thermal->second.size(); ++index) {
            const RowRef row(thermal->second, index);
            addToolRow(tables, kThermalPressure,
                       {row[ColumnId(0)], row[ColumnId(1)], row[ColumnId(2)]});
        }
        tables.erase(thermal);
    }
    trace.data = std::move(tables);
}

} // namespace corelane::store
