#include "app/cli/command.h"
#include "app/cli/terminal.h"
#include "core/demo/demo.h"

#include <iostream>

namespace corelane::cli {

Command addDemoCommand(CLI::App& app) {
    const auto folder = std::make_shared<std::string>();
    CLI::App* command = app.add_subcommand("demo", "Write a simulated App Nap as export files");
    command->add_option("-o,--output", *folder, "Where to write them")
        ->type_name("FOLDER")
        ->required();
    return {command, [folder] {
                for (const std::filesystem::path& file : demo::writeDemo(*folder)) {
                    std::cout << file.string() << '\n';
                }
                printNote("This recording is simulated.");
                return ExitStatus::Done;
            }};
}

} // namespace corelane::cli
