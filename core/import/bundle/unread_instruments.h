#pragma once

#include "core/import/bundle/export_advice.h"
#include "core/import/bundle/keyed_archive.h"
#include "core/import/bundle/members.h"

/// Some instruments keep their data in files of their own, not in stores. Corelane reads none of
/// those, but says what they are.
namespace corelane::bundle {

/// The names of such instruments among those of form.template.
std::vector<std::string> unreadInstrumentsIn(const Archived& form);

/// "the Allocations and Leaks instruments"
std::string describeInstruments(const std::vector<std::string>& names);

/// For a bundle without stores: what it is, and what to do.
std::string explainLackOfStores(Members& members, const BundlePlace& place, std::optional<int> run);

} // namespace corelane::bundle
