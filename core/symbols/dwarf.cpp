#include "core/symbols/dwarf.h"

#include "core/symbols/dwarf_forms.h"
#include "core/symbols/llvm_dwarf.h"
#include "core/symbols/llvm_guard.h"

#include <llvm/Support/MemoryBuffer.h>

#include <unordered_map>

namespace corelane::symbols {
namespace {

using LineTable = llvm::DWARFDebugLine::LineTable;

/// LLVM recurses once for each level of entries, on a worker's small stack. Real code stays far
/// below this, but one wrong byte can nest each entry of a unit in the one before.
constexpr int kDeepestNesting = 500;

bool nestsTooDeeply(llvm::DWARFUnit& unit) {
    int depth = 0;
    for (const llvm::DWARFDebugInfoEntry& entry : unit.dies()) {
        if (entry.getAbbreviationDeclarationPtr() == nullptr) {
            --depth;
        } else if (entry.hasChildren() && ++depth > kDeepestNesting) {
            return true;
        }
    }
    return false;
}

class DwarfReader {
public:
    explicit DwarfReader(const ImageContents& image) {
        for (const auto& [name, bytes] : image.debugSections) {
            sections_[name] = llvm::MemoryBuffer::getMemBuffer(
                llvm::StringRef(bytes.view().data(), bytes.size()), name, false);
            lineSection_ = name == "debug_line" ? bytes : lineSection_;
        }
        const auto onError = [this](llvm::Error error) {
            fail(llvm::toString(std::move(error)));
        };
        context_ = llvm::DWARFContext::create(sections_, image.addressSize, true, onError, onError);
        if (!unitsHaveSafeForms(*context_)) {
            throw DamagedData("its DWARF has values of a form that LLVM cannot read");
        }
    }

    const std::string& damage() const { return damage_; }

    std::vector<SourceFrame> framesAt(std::uint64_t address) {
        Unit* unit = unitAt(address);
        if (unit == nullptr) {
            return {};
        }
        llvm::SmallVector<llvm::DWARFDie, 4> chain;
        unit->entries->getInlinedChainForAddress(address, chain);

        SourceFrame place = lineAt(*unit, address);
        if (chain.empty() && place.line != 0) {
            return {place};
        }
        std::vector<SourceFrame> frames;
        for (const llvm::DWARFDie& function : chain) {
            const char* name = function.getSubroutineName(llvm::DINameKind::LinkageName);
            place.function = name != nullptr ? name : "";
            frames.push_back(std::exchange(place, callSiteOf(*unit, function)));
        }
        return frames;
    }

private:
    struct Unit {
        /// Each is null when it is damaged.
        llvm::DWARFUnit* entries = nullptr;
        const LineTable* lines = nullptr;
        std::unordered_map<std::uint64_t, std::string> files{};
    };

    void fail(std::string reason) {
        ++faults_;
        if (damage_.empty()) {
            damage_ = std::move(reason);
        }
    }

    Unit* unitAt(std::uint64_t address) {
        const std::uint64_t offset = context_->getDebugAranges()->findAddress(address);
        const auto [entry, isNew] = units_.try_emplace(offset);
        if (isNew) {
            entry->second = readUnit(offset);
        }
        return entry->second.entries != nullptr ? &entry->second : nullptr;
    }

    Unit readUnit(std::uint64_t offset) {
        constexpr std::uint64_t kNoUnit = ~std::uint64_t{0};
        if (offset == kNoUnit) {
            return {};
        }
        llvm::DWARFUnit* entries = context_->getCompileUnitForOffset(offset);
        const std::size_t faultsBefore = faults_;
        if (entries == nullptr || !entries->getUnitDIE(false) || nestsTooDeeply(*entries)) {
            fail("a compilation unit is malformed");
        }
        if (faults_ != faultsBefore) {
            return {};
        }
        const auto lineOffset =
            llvm::dwarf::toSectionOffset(entries->getUnitDIE().find(llvm::dwarf::DW_AT_stmt_list));
        if (lineOffset && !lineTableHasSafeForms(lineSection_, *lineOffset)) {
            fail("the header of a line table is malformed");
            return {entries};
        }
        const LineTable* lines = context_->getLineTableForUnit(entries);
        return {entries, faults_ == faultsBefore ? lines : nullptr};
    }

    static SourceFrame lineAt(Unit& unit, std::uint64_t address) {
        if (unit.lines == nullptr) {
            return {};
        }
        const std::uint32_t row =
            unit.lines->lookupAddress({address, llvm::object::SectionedAddress::UndefSection});
        if (row >= unit.lines->Rows.size()) {
            return {};
        }
        return {.file = fileOf(unit, unit.lines->Rows[row].File),
                .line = unit.lines->Rows[row].Line};
    }

    static SourceFrame callSiteOf(Unit& unit, const llvm::DWARFDie& function) {
        if (unit.lines == nullptr || function.isSubprogramDIE()) {
            return {};
        }
        std::uint32_t file = 0;
        std::uint32_t line = 0;
        std::uint32_t column = 0;
        std::uint32_t discriminator = 0;
        function.getCallerFrame(file, line, column, discriminator);
        return {.file = fileOf(unit, file), .line = line};
    }

    static const std::string& fileOf(Unit& unit, std::uint64_t index) {
        const auto [entry, isNew] = unit.files.try_emplace(index);
        if (isNew) {
            unit.lines->getFileNameByIndex(
                index, unit.entries->getCompilationDir(),
                llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath, entry->second);
        }
        return entry->second;
    }

    std::size_t faults_ = 0;
    std::string damage_;
    Bytes lineSection_;
    llvm::StringMap<std::unique_ptr<llvm::MemoryBuffer>> sections_;
    std::unique_ptr<llvm::DWARFContext> context_;
    std::unordered_map<std::uint64_t, Unit> units_;
};

} // namespace

DwarfAnswers lookUpInDwarf(const ImageContents& image, std::span<const std::uint64_t> addresses,
                           const Progress& progress) {
    DwarfAnswers answers;
    try {
        runGuarded([&] {
            DwarfReader reader(image);
            for (const std::uint64_t address : addresses) {
                progress.throwIfCancelled();
                answers.frames.push_back(reader.framesAt(address));
            }
            answers.damage = reader.damage();
        });
    } catch (const DamagedData& error) {
        answers.damage = error.what();
    }
    answers.frames.resize(addresses.size());
    return answers;
}

} // namespace corelane::symbols
