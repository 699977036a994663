#pragma once

#include "core/demo/export_writer.h"
#include "core/demo/simulation.h"

namespace corelane::demo {

/// The simulation's result, in Instruments' words. Each function writes one export.
class SimulatedTables {
public:
    /// Both must outlive this.
    SimulatedTables(const Scenario& scenario, const std::vector<Stint>& stints);

    void writeContents(std::ostream& out) const;
    void writeThreadStates(std::ostream& out) const;
    void writeCpuStates(std::ostream& out) const;
    void writeSamples(std::ostream& out) const;
    void writeThermalStates(std::ostream& out) const;
    void writeCalls(std::ostream& out) const;
    void writeHangs(std::ostream& out) const;

private:
    bool isHang(const Stint& stint) const;
    ExportCell noteOf(const Stint& stint) const;

    const Scenario& scenario_;
    const std::vector<Stint>& stints_;
    std::vector<ExportCell> threads_;
    std::vector<ExportCell> idleThreads_;
    std::vector<ExportCell> cores_;
};

} // namespace corelane::demo
