#include "core/import/instruments/decoders.h"
#include "core/import/instruments/labels.h"

namespace corelane::instruments {
namespace {

class ProcessInfoDecoder final : public TableDecoder {
public:
    explicit ProcessInfoDecoder(const DecoderContext& context)
        : catalog_(context.catalog),
          process_(context.schema.require("process")),
          name_(context.schema.require("process-name")) {}

    bool decode(Row row) override {
        const ProcessId process = row[process_].process();
        if (process) {
            catalog_.nameProcess(process, catalog_.strings[row[name_].text()],
                                 NameSource::Declared);
        }
        return static_cast<bool>(process);
    }

private:
    Catalog& catalog_;
    ColumnId process_;
    ColumnId name_;
};

class ThreadInfoDecoder final : public TableDecoder {
public:
    explicit ThreadInfoDecoder(const DecoderContext& context)
        : catalog_(context.catalog),
          thread_(context.schema.require("thread")),
          name_(context.schema.find("name")),
          isMain_(context.schema.find("main-thread")) {}

    bool decode(Row row) override {
        const ThreadId thread = row[thread_].thread();
        if (!thread) {
            return false;
        }
        const std::string_view label = catalog_.strings[row[name_].text()];
        catalog_.nameThread(thread, threadNameIn(label, catalog_[thread].tid),
                            NameSource::Declared);
        if (row.flag(isMain_).value_or(false)) {
            catalog_.markMainThread(thread);
        }
        return true;
    }

private:
    Catalog& catalog_;
    ColumnId thread_;
    ColumnId name_;
    ColumnId isMain_;
};

} // namespace

DecoderPtr makeProcessInfoDecoder(const DecoderContext& context) {
    return std::make_unique<ProcessInfoDecoder>(context);
}

DecoderPtr makeThreadInfoDecoder(const DecoderContext& context) {
    return std::make_unique<ThreadInfoDecoder>(context);
}

} // namespace corelane::instruments
