#include "core/query/sql/percentiles.h"

#include "core/base/percentile.h"

#include <sqlite3.h>

#include <array>
#include <memory>

namespace corelane::sql {
namespace {

struct PercentileFunction {
    const char* name;
    /// The largest second argument. 0 for a function that takes none.
    double scale;
    bool interpolates;
};

constexpr std::array kPercentileFunctions{PercentileFunction{"median", 0, true},
                                          PercentileFunction{"percentile", 100, true},
                                          PercentileFunction{"percentile_cont", 1, true},
                                          PercentileFunction{"percentile_disc", 1, false}};

struct Gathered {
    std::vector<double> values;
    double percent = 0;
    bool areWhole = true;
};

const PercentileFunction& functionOf(sqlite3_context* context) {
    return *static_cast<const PercentileFunction*>(sqlite3_user_data(context));
}

/// SQLite zeroes the pointer, and `finishPercentile` always runs to free what it points at.
Gathered** gatheredOf(sqlite3_context* context) {
    return static_cast<Gathered**>(sqlite3_aggregate_context(context, sizeof(void*)));
}

bool isNumeric(sqlite3_value* value) {
    const int type = sqlite3_value_numeric_type(value);
    return type == SQLITE_INTEGER || type == SQLITE_FLOAT;
}

void stepPercentile(sqlite3_context* context, int count, sqlite3_value** arguments) {
    if (sqlite3_value_type(arguments[0]) == SQLITE_NULL) {
        return;
    }
    const double percent =
        count > 1 ? sqlite3_value_double(arguments[1]) * (100 / functionOf(context).scale) : 50;
    if (!isNumeric(arguments[0]) || (count > 1 && !isNumeric(arguments[1])) || percent < 0 ||
        percent > 100) {
        sqlite3_result_error(context,
                             "a percentile takes numbers, and a share from 0 to 100 for "
                             "percentile(), or from 0 to 1 for the others",
                             -1);
        return;
    }
    Gathered** const slot = gatheredOf(context);
    try {
        if (slot == nullptr) {
            throw std::bad_alloc();
        }
        *slot = *slot != nullptr ? *slot : new Gathered{{}, percent};
        Gathered& gathered = **slot;
        gathered.values.push_back(sqlite3_value_double(arguments[0]));
        gathered.areWhole = gathered.areWhole && sqlite3_value_type(arguments[0]) == SQLITE_INTEGER;
    } catch (const std::bad_alloc&) {
        sqlite3_result_error_nomem(context);
    }
}

double interpolated(std::vector<double>& values, double percent) {
    const double place = static_cast<double>(values.size() - 1) * percent / 100;
    const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
    std::nth_element(values.begin(), below, values.end());
    const double above =
        below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
    return std::lerp(*below, above, place - std::floor(place));
}

void finishPercentile(sqlite3_context* context) {
    Gathered** const slot = gatheredOf(context);
    const std::unique_ptr<Gathered> gathered(slot != nullptr ? *slot : nullptr);
    if (!gathered || gathered->values.empty()) {
        return;
    }
    const double value = functionOf(context).interpolates
                             ? interpolated(gathered->values, gathered->percent)
                             : percentileOf(gathered->values, gathered->percent);
    // Times and sizes stay integers where they can.
    constexpr double kMaxExact = 0x1p53;
    if (gathered->areWhole && value == std::floor(value) && std::abs(value) <= kMaxExact) {
        sqlite3_result_int64(context, static_cast<sqlite3_int64>(value));
    } else {
        sqlite3_result_double(context, value);
    }
}

} // namespace

void addPercentileFunctions(sqlite3* database) {
    for (const PercentileFunction& function : kPercentileFunctions) {
        sqlite3_create_function(
            database, function.name, function.scale > 0 ? 2 : 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
            const_cast<PercentileFunction*>(&function), nullptr, stepPercentile, finishPercentile);
    }
}

} // namespace corelane::sql
