#include "gl/commands.hpp"
#include "gl/context.hpp"
#include "gl/objects.hpp"
#include "platform/card_choice.hpp"
#include "support/engines.hpp"
#include "support/sandbox.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("device");

TEST_CASE("a chip's maker is told from what its driver calls it") {
    using enum gl::Vendor;
    for (const auto& [description, vendor] :
         {std::pair{"NVIDIA Corporation NVIDIA GeForce RTX 4090/PCIe/SSE2", nvidia},
          {"Mesa zink Vulkan 1.4(NVIDIA GeForce RTX 3060 (NVK GA106) (MESA_NVK))", nvidia},
          {"Mesa NV162", nouveau},
          {"AMD AMD Radeon RX 6800 (radeonsi, navi21, LLVM 15.0.6, DRM 3.49)", amd},
          {"Intel Mesa Intel(R) Iris(R) Xe Graphics (TGL GT2)", intel},
          {"Mesa zink Vulkan 1.4(llvmpipe (LLVM 19.1.7, 256 bits) (MESA_LLVMPIPE))", software},
          {"Broadcom V3D 7.1", unknown}}) {
        const std::string name = description;
        INFO(name);
        CHECK(gl::vendorIn(name) == vendor);
    }
}

TEST_CASE("an integrated chip may use the machine's memory, and a card only its own") {
    const auto usable = [](std::uint64_t own, std::uint64_t ownFree, std::uint64_t sharedFree) {
        const gl::MemoryReport report{Bytes::mebibytes(own), Bytes::mebibytes(ownFree),
                                      Bytes::mebibytes(sharedFree)};
        return report.usable(Bytes::mebibytes(16000)).count >> 20;
    };
    CHECK(usable(512, 100, 7000) == 7100);
    CHECK(usable(512, 100, 30000) == 8100);
    CHECK(usable(8192, 6000, 7000) == 6000);
    CHECK(usable(8192, 0, 7000) == 8192);
    CHECK(usable(0, 0, 0) == 8000);
}

TEST_CASE("a discrete card is preferred only where the machine started on an integrated chip") {
    const auto choice = [](std::string_view cards) {
        const Sandbox sandbox;
        sandbox.run(fmt::format(R"(card() {{
    mkdir -p 0000:0$1:00.0 card$1 card$1-eDP-1; ln -s ../0000:0$1:00.0 card$1/device; ln -s /drivers/$2 card$1/device/driver
    echo $3 > card$1/device/boot_vga; echo $(($4 << 20)) > card$1/device/mem_info_vram_total
}}
{})",
                                cards));
        const auto card = IdleCard::find(sandbox / ".");
        return card ? card->name + " " + card->variables.back().second : "none";
    };
    unsetenv("LIBGL_ALWAYS_SOFTWARE");
    CHECK(choice("card 0 i915 1 0; card 1 nvidia 0 0") == "card1 nvidia");
    CHECK(choice("card 1 amdgpu 1 512; card 0 amdgpu 0 8192") == "card0 pci-0000_00_00_0");
    CHECK(choice("card 0 amdgpu 1 16384; card 1 amdgpu 0 512") == "none");
    CHECK(choice("card 0 nvidia 1 0; card 1 i915 0 0") == "none");
    CHECK(choice("card 0 i915 1 0") == "none");
    setenv("DRI_PRIME", "0", 1);
    CHECK(choice("card 0 i915 1 0; card 1 nvidia 0 0") == "none");
    unsetenv("DRI_PRIME");
}

TEST_CASE("a context with no display is told of resets") {
    factory().context();
    GLint strategy = 0;
    glGetIntegerv(GL_RESET_NOTIFICATION_STRATEGY, &strategy);
    CHECK(strategy == GL_LOSE_CONTEXT_ON_RESET);
}

TEST_CASE("a count is of the cells when it was asked for, however late it is taken") {
    const auto engine = factory().make(EngineKind::fragment, torus(700, 600), {});
    engine->seed({1}, engine->grid().size);
    const std::uint64_t before = engine->readAll().population();
    engine->ask(Summary::population);
    engine->step({5});
    const Summarised count = engine->answer(Summary::population, Engine::Patience::none).value();
    CHECK(count.value == before);
    CHECK(count.generation == Generation{0});
    CHECK(count.cost > Seconds{});
}

}  // namespace
}  // namespace lifescope::testing
