#include "core/import/instruments/decoders.h"
#include "core/model/reading_limits.h"

namespace corelane::instruments {
namespace {

class ThermalDecoder final : public TableDecoder {
public:
    explicit ThermalDecoder(const DecoderContext& context)
        : facts_(context.facts),
          start_(context.schema.require("start")),
          duration_(context.schema.require("duration")),
          state_(context.schema.require("thermal-state")),
          induced_(context.schema.find("is-induced")) {}

    bool decode(Row row) override {
        const std::optional<TimeRange> range = row.range(start_, duration_);
        if (!range || !row[state_].text()) {
            return false;
        }
        facts_.cover(*range);
        facts_.thermal.push_back({*range, row[state_].text(), row.flag(induced_).value_or(false)});
        return true;
    }

private:
    Facts& facts_;
    ColumnId start_;
    ColumnId duration_;
    ColumnId state_;
    ColumnId induced_;
};

class SystemLoadDecoder final : public TableDecoder {
public:
    explicit SystemLoadDecoder(const DecoderContext& context)
        : facts_(context.facts),
          start_(context.schema.require("start")),
          duration_(context.schema.require("duration")),
          load_(context.schema.require("load")) {}

    bool decode(Row row) override {
        const std::optional<TimeRange> range = row.range(start_, duration_);
        const Value load = row[load_];
        if (!range || (load.kind != ValueKind::Decimal && !load.isInteger())) {
            return false;
        }
        const double figure = load.isInteger() ? static_cast<double>(load.bits) : load.decimal();
        if (!isPossibleFigure(figure)) {
            return false;
        }
        facts_.cover(*range);
        facts_.load.push_back({*range, figure});
        return true;
    }

private:
    Facts& facts_;
    ColumnId start_;
    ColumnId duration_;
    ColumnId load_;
};

class ActivityMonitorDecoder final : public TableDecoder {
public:
    explicit ActivityMonitorDecoder(const DecoderContext& context)
        : facts_(context.facts),
          start_(context.schema.require("start")),
          duration_(context.schema.require("duration")),
          process_(context.schema.require("process")),
          napping_(context.schema.find("app-nap")),
          cpuTotal_(context.schema.find("cpu-total")) {}

    bool decode(Row row) override {
        const std::optional<TimeRange> range = row.range(start_, duration_);
        const ProcessId process = row[process_].process();
        if (!range || !process) {
            return false;
        }
        facts_.cover(*range);
        facts_.activity.push_back({*range, process, row.flag(napping_), row.time(cpuTotal_)});
        return true;
    }

private:
    Facts& facts_;
    ColumnId start_;
    ColumnId duration_;
    ColumnId process_;
    ColumnId napping_;
    ColumnId cpuTotal_;
};

} // namespace

DecoderPtr makeThermalDecoder(const DecoderContext& context) {
    return std::make_unique<ThermalDecoder>(context);
}

DecoderPtr makeSystemLoadDecoder(const DecoderContext& context) {
    return std::make_unique<SystemLoadDecoder>(context);
}

DecoderPtr makeActivityMonitorDecoder(const DecoderContext& context) {
    return std::make_unique<ActivityMonitorDecoder>(context);
}

} // namespace corelane::instruments
