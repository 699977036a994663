#pragma once

#include "core/import/bundle/keyed_archive.h"
#include "core/import/bundle/members.h"
#include "core/import/bundle/symbol_archive.h"
#include "core/model/catalog/catalog.h"
#include "core/model/notes.h"

namespace corelane::bundle {

/// Names addresses from what a bundle stored. Damage costs names only, and is noted.
class SymbolSource {
public:
    struct Found {
        ImageId image{};
        SourceLocation location{};
    };

    virtual ~SymbolSource() = default;

    /// The address must lie inside its instruction.
    virtual Found lookUp(Pid pid, std::uint64_t address) = 0;

    /// By an offset into the __TEXT of the image with that UUID. Only archives can tell.
    virtual SourceLocation lookUpInImage(const std::string& /*uuid*/, std::uint64_t /*offset*/) {
        return {};
    }
};

struct SymbolContext {
    const Members& members;
    Archived form;
    int run = 1;
    std::string bundleName;
    Catalog& catalog;
    Notes& notes;
};

inline constexpr std::string_view kSymbolArchiveFolder = "symbols/stores/";

/// From Xcode 13: image lists in form.template, and names in symbol archives. Null without those.
std::unique_ptr<SymbolSource> archiveSymbols(const SymbolContext& context);

/// For a bundle without a form. It names only places that come with the UUID of their image.
std::unique_ptr<SymbolSource> archiveSymbolsWithoutForm(const SymbolContext& context);

/// Xcode 8 to 11: symbols inside form.template. Null without those. Throws DamagedData.
std::unique_ptr<SymbolSource> formSymbols(const SymbolContext& context);

} // namespace corelane::bundle
