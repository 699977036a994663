#include "core/import/instruments/decoders.h"

namespace corelane::instruments {
namespace {

class KdebugDecoder final : public TableDecoder {
public:
    explicit KdebugDecoder(const DecoderContext& context)
        : facts_(context.facts),
          stacks_(context.catalog.stacks),
          time_(context.schema.require("time")),
          thread_(context.schema.find("thread")),
          core_(context.schema.find("core-index")),
          class_(context.schema.require("class")),
          subclass_(context.schema.require("subclass")),
          code_(context.schema.require("code")),
          function_(context.schema.require("function")),
          arguments_{context.schema.require("arg1"), context.schema.require("arg2"),
                     context.schema.require("arg3"), context.schema.require("arg4")},
          userStack_(context.schema.find("cp-user-callstack")),
          kernelStack_(context.schema.find("cp-kernel-callstack")) {
        facts_.isFiltered = true;
    }

    bool decode(Row row) override {
        const std::optional<Nanos> time = row.time(time_);
        const std::optional<std::uint32_t> debugId = debugIdOf(row);
        if (!time || !debugId) {
            return false;
        }
        // In a bundle all ones stand for "no value", but here they are a real -1.
        const auto argument = [&](std::size_t i) {
            return row.integer(arguments_[i]).value_or(~std::uint64_t{0});
        };
        const CoreId core = row[core_].core();
        facts_.raw.events.append(
            {*time, argument(0), argument(1), argument(2), argument(3), *debugId,
             row[thread_].thread(), stackOf(row),
             core ? static_cast<std::uint16_t>(core.index()) : RawEvent::kNoCpu});
        return true;
    }

private:
    std::optional<std::uint32_t> debugIdOf(Row row) const {
        const std::array<std::pair<ColumnId, unsigned>, 4> fieldsAndWidths{
            {{class_, 8}, {subclass_, 8}, {code_, 14}, {function_, 2}}};
        std::uint32_t debugId = 0;
        for (const auto& [column, width] : fieldsAndWidths) {
            const std::optional<std::uint64_t> field = row.integer(column);
            if (!field || *field >> width != 0) {
                return std::nullopt;
            }
            debugId = debugId << width | static_cast<std::uint32_t>(*field);
        }
        return debugId;
    }

    StackId stackOf(Row row) {
        const StackId user = row[userStack_].stack();
        const StackId kernel = row[kernelStack_].stack();
        return kernel ? stacks_.intern(stacks_.framesOf(kernel), user) : user;
    }

    Facts& facts_;
    StackTable& stacks_;
    ColumnId time_;
    ColumnId thread_;
    ColumnId core_;
    ColumnId class_;
    ColumnId subclass_;
    ColumnId code_;
    ColumnId function_;
    std::array<ColumnId, 4> arguments_;
    ColumnId userStack_;
    ColumnId kernelStack_;
};

class KdebugStringsDecoder final : public TableDecoder {
public:
    explicit KdebugStringsDecoder(const DecoderContext& context)
        : facts_(context.facts),
          text_(context.schema.require("raw-string")),
          id_(context.schema.require("raw-string-id")) {
        facts_.isFiltered = true;
    }

    bool decode(Row row) override {
        const std::optional<std::uint64_t> id = row.integer(id_);
        // A row without text retires its id.
        if (id && row[text_].text()) {
            facts_.raw.strings[*id] = row[text_].text();
        }
        return id.has_value();
    }

private:
    Facts& facts_;
    ColumnId text_;
    ColumnId id_;
};

} // namespace

DecoderPtr makeKdebugDecoder(const DecoderContext& context) {
    return std::make_unique<KdebugDecoder>(context);
}

DecoderPtr makeKdebugStringsDecoder(const DecoderContext& context) {
    return std::make_unique<KdebugStringsDecoder>(context);
}

} // namespace corelane::instruments
