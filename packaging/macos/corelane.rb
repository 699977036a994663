# Builds the clone that HOMEBREW_CORELANE_CLONE names. docs/installing.md has the commands.
class Corelane < Formula
  desc "Explains Apple performance traces"
  license "MIT"
  head "file://#{ENV.fetch("HOMEBREW_CORELANE_CLONE", "")}", using: :git, branch: "main"

  depends_on "cli11" => :build
  depends_on "cmake" => :build
  depends_on "fast_float" => :build
  depends_on "llvm" => :build
  depends_on "nlohmann-json" => :build
  depends_on "pkgconf" => :build
  depends_on "utf8cpp" => :build
  depends_on "fmt"
  depends_on "isa-l"
  depends_on "libarchive"
  depends_on "pugixml"
  depends_on "qtbase"
  depends_on "qtsvg"
  depends_on "simdjson"
  depends_on "sqlite"
  depends_on "zstd"

  def install
    system "cmake", "-S", ".", "-B", "build", "-DCORELANE_TESTS=OFF",
           "-DLLVM_CONFIG=#{Formula["llvm"].opt_bin}/llvm-config", *std_cmake_args
    system "cmake", "--build", "build"
    system "cmake", "--install", "build"
    bin.write_exec_script prefix/"Corelane.app/Contents/MacOS/Corelane"
  end

  test do
    system bin/"corelane-cli", "demo", "-o", testpath/"demo"
    assert_match "App Nap", shell_output("#{bin}/corelane-cli diagnose #{testpath}/demo")
  end
end
