#include "formats/film.hpp"

#include <span>
#include <system_error>

#include "core/names.hpp"
#include "core/refusal.hpp"
#include "core/text.hpp"

namespace lifescope {
namespace {

/// Players want even sides for 4:2:0. Unless it is told, ffmpeg converts by BT.601 and says nothing, and
/// players then assume BT.709.
constexpr std::string_view asVideo =
    "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709:out_range=tv -pix_fmt yuv420p "
    "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv";

// Codecs are named, since an ffmpeg that lacks one would pick a poor one in silence. A GIF gets a palette for
// each frame, because one for the whole film would make ffmpeg hold every frame in memory.
constexpr auto encodings = std::to_array<Named<std::string_view>>({
    {".mp4", "{} -c:v libx264 -crf 20 -preset fast -movflags +faststart -f mp4"},
    {".webm", "{} -c:v libvpx-vp9 -crf 32 -b:v 0 -deadline realtime -cpu-used 6 -f webm"},
    {".gif", "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none -f gif"},
});

std::optional<std::string_view> encodingFor(const std::filesystem::path& path) {
    return valueIn(encodings, folded(path.extension().string()));
}

Process startEncoder(const std::filesystem::path& path, const AtomicFile& file, Size size, FrameRate rate) {
    const auto encoding = encodingFor(path);
    if (!encoding)
        throw Refusal("cannot write {}: a film's name must end in .mp4, .webm or .gif", path.string());
    const std::string command =
        fmt::format("ffmpeg -v error -y -f rawvideo -pix_fmt rgb0 -s {}x{} -r {} -i - {}", size.width,
                    size.height, rate.perSecond, fmt::format(fmt::runtime(*encoding), asVideo));
    std::vector<std::string> arguments;
    for (std::string_view rest = command; !rest.empty();) arguments.emplace_back(takeUntil(rest, " "));
    arguments.push_back("file:" + file.draft().string());
    try {
        return Process(std::move(arguments));
    } catch (const std::system_error& failure) {
        throw Refusal("films need ffmpeg, which cannot be started: {}", failure.code().message());
    }
}

}  // namespace

bool Film::namesFormat(const std::filesystem::path& path) {
    return encodingFor(path).has_value();
}

void Film::requirePlayable(const std::filesystem::path& path, FrameRate rate) {
    // A GIF counts in hundredths of a second, and browsers take a single one as a tenth.
    constexpr int fastestGif = 50;
    if (folded(path.extension().string()) == ".gif" && rate.perSecond > fastestGif)
        throw Refusal("a GIF plays at most {} frames a second; use .mp4 or .webm", fastestGif);
}

Film::Film(const std::filesystem::path& path, Size size, FrameRate rate)
    : size_(size), file_(path), encoder_(startEncoder(path, file_, size, rate)) {}

void Film::add(const Picture& frame) {
    const auto bytes = std::as_bytes(std::span(frame.pixels));
    if (writeAll(encoder_.input(), {reinterpret_cast<const char*>(bytes.data()), bytes.size()})) return;
    awaitEncoder();
    throw Refusal("ffmpeg stopped taking frames");
}

void Film::finish() {
    awaitEncoder();
    file_.commit();
}

void Film::awaitEncoder() {
    const auto [succeeded, messages] = encoder_.wait();
    // ffmpeg can meet a full disk and still exit with 0; but it is set to say nothing unless it is an error.
    if (!succeeded || !messages.empty()) throw Refusal("ffmpeg failed: {}", trimmed(messages));
}

}  // namespace lifescope
