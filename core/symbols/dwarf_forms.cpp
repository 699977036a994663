#include "core/symbols/dwarf_forms.h"

#include "core/symbols/llvm_dwarf.h"

#include <algorithm>
#include <set>
#include <vector>

namespace corelane::symbols {
namespace {

namespace dwarf = llvm::dwarf;

/// Those that DWARF 5 allows there, in its section 6.2.4.
bool isLineTableForm(std::uint64_t form) {
    static const std::set<std::uint64_t> allowed{
        dwarf::DW_FORM_block,     dwarf::DW_FORM_block1, dwarf::DW_FORM_block2,
        dwarf::DW_FORM_block4,    dwarf::DW_FORM_data1,  dwarf::DW_FORM_data2,
        dwarf::DW_FORM_data4,     dwarf::DW_FORM_data8,  dwarf::DW_FORM_data16,
        dwarf::DW_FORM_flag,      dwarf::DW_FORM_sdata,  dwarf::DW_FORM_sec_offset,
        dwarf::DW_FORM_string,    dwarf::DW_FORM_strp,   dwarf::DW_FORM_strp_sup,
        dwarf::DW_FORM_line_strp, dwarf::DW_FORM_strx,   dwarf::DW_FORM_strx1,
        dwarf::DW_FORM_strx2,     dwarf::DW_FORM_strx3,  dwarf::DW_FORM_strx4,
        dwarf::DW_FORM_udata};
    return allowed.contains(form);
}

/// Passes the list of folders or that of files: the forms of an entry's values, then the entries.
bool skipEntries(const llvm::DataExtractor& data, std::uint64_t& at,
                 const dwarf::FormParams& sizes) {
    std::vector<dwarf::Form> forms(data.getU8(&at));
    for (dwarf::Form& form : forms) {
        data.getULEB128(&at); // What the value means.
        const std::uint64_t code = data.getULEB128(&at);
        if (!isLineTableForm(code)) {
            return false;
        }
        form = static_cast<dwarf::Form>(code);
    }
    for (std::uint64_t left = data.getULEB128(&at); left > 0 && !forms.empty(); --left) {
        for (const dwarf::Form form : forms) {
            const std::uint64_t before = at;
            if (!llvm::DWARFFormValue::skipValue(form, data, &at, sizes) || at <= before ||
                at > data.size()) {
                return false;
            }
        }
    }
    return true;
}

/// LLVM refuses an entry with a form that it cannot skip. It can skip these two, but may not be
/// able to read them. Apple's tools write neither.
bool isSafeAttribute(const llvm::DWARFAbbreviationDeclaration::AttributeSpec& attribute) {
    return attribute.Form != dwarf::DW_FORM_indirect && attribute.Form != dwarf::DW_FORM_addrx3;
}

} // namespace

bool unitsHaveSafeForms(llvm::DWARFContext& context) {
    std::set<const llvm::DWARFAbbreviationDeclarationSet*> checked{nullptr};
    for (const auto& unit : context.normal_units()) {
        const llvm::DWARFAbbreviationDeclarationSet* declarations = unit->getAbbreviations();
        if (!checked.insert(declarations).second) {
            continue;
        }
        for (const llvm::DWARFAbbreviationDeclaration& declaration : *declarations) {
            if (!llvm::all_of(declaration.attributes(), isSafeAttribute)) {
                return false;
            }
        }
    }
    return true;
}

bool lineTableHasSafeForms(Bytes section, std::uint64_t offset) {
    constexpr std::uint16_t kFirstVersionWithForms = 5;
    constexpr std::uint64_t kFieldsBeforeOpcodeBase = 5;
    const llvm::DWARFDataExtractor data(llvm::StringRef(section.view().data(), section.size()),
                                        true, 0);
    std::uint64_t at = offset;
    dwarf::FormParams sizes{};
    sizes.Format = data.getInitialLength(&at).second;
    sizes.Version = data.getU16(&at);
    if (sizes.Version < kFirstVersionWithForms) {
        return true;
    }
    sizes.AddrSize = data.getU8(&at);
    data.getU8(&at); // The size of a segment selector.
    at += sizes.getDwarfOffsetByteSize() + kFieldsBeforeOpcodeBase;
    const std::uint8_t opcodeBase = data.getU8(&at);
    at += std::max<std::uint8_t>(opcodeBase, 1) - 1U;
    const bool hasSafeFolders = skipEntries(data, at, sizes);
    return hasSafeFolders && skipEntries(data, at, sizes);
}

} // namespace corelane::symbols
