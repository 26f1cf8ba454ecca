#include "store/history.h"

#include "store/json_file.h"

#include <chrono>
#include <numeric>

namespace lanefuzz {

namespace json = llvm::json;

namespace {

/// Counts indexed by an enum, as an object keyed by its names.
template <class Enum> json::Object namedCounts(llvm::ArrayRef<uint64_t> counts) {
  json::Object object;
  for (auto [index, count] : llvm::enumerate(counts))
    if (count)
      object[name(static_cast<Enum>(index))] = count;
  return object;
}

template <class Enum>
bool readCounts(json::ObjectMapper &mapper, llvm::StringLiteral key,
                llvm::MutableArrayRef<uint64_t> counts) {
  std::map<std::string, uint64_t> named;
  if (!mapper.map(key, named))
    return false;
  for (auto [index, count] : llvm::enumerate(counts))
    count = named[name(static_cast<Enum>(index)).str()];
  return true;
}

} // namespace

json::Value toJSON(const Sample &sample) {
  return json::Object{{"seconds", std::round(sample.seconds * 8) / 8},
                      {"programs", sample.programs()},
                      {"blocks", namedCounts<Backend>(sample.blocks)},
                      {"verdicts", namedCounts<Verdict>(sample.verdicts)}};
}

bool fromJSON(const json::Value &value, Sample &sample, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("seconds", sample.seconds) && isTime(sample.seconds) &&
         readCounts<Backend>(mapper, "blocks", sample.blocks) &&
         readCounts<Verdict>(mapper, "verdicts", sample.verdicts);
}

bool fromJSON(const json::Value &value, RunHistory &run, json::Path path) {
  json::ObjectMapper mapper(value, path);
  return mapper && mapper.map("start", run.start) && mapper.map("live_until", run.liveUntil) &&
         isTime(run.start) && isTime(run.liveUntil) && mapper.map("samples", run.samples);
}

uint64_t Sample::programs() const { return std::reduce(verdicts.begin(), verdicts.end()); }

void RunHistory::add(const Sample &sample) {
  samples.push_back(sample);
  if (samples.size() <= mostSamples)
    return;
  // Dropping the sample that leaves the smallest gap keeps the rest spread over the whole run.
  auto gap = [&](size_t index) { return samples[index + 1].seconds - samples[index - 1].seconds; };
  size_t crowded = 1;
  for (size_t index = 2; index + 1 < samples.size(); ++index)
    if (gap(index) < gap(crowded))
      crowded = index;
  samples.erase(samples.begin() + static_cast<ptrdiff_t>(crowded));
}

void saveRun(const Campaign &campaign, llvm::StringRef writer, const RunHistory &run) {
  writeFile(campaign / ("history/" + writer + ".json"),
            compactJson(json::Object{
                {"start", run.start}, {"live_until", run.liveUntil}, {"samples", run.samples}}));
}

Timeline::Timeline(const Campaign &campaign) {
  for (const std::string &name : namesIn(campaign / "history"))
    if (auto run = readJson<RunHistory>(campaign / ("history/" + name)))
      runs.push_back(std::move(*run));
  std::ranges::sort(runs, {}, &RunHistory::start);
}

double Timeline::clockAt(double time) const {
  double clock = 0, countedTo = 0;
  for (const RunHistory &run : runs) {
    double from = std::max(run.start, countedTo), to = std::min(run.end(), time);
    if (to > from) {
      clock += to - from;
      countedTo = to;
    }
  }
  return clock;
}

std::vector<Sample> Timeline::samples() const {
  struct Event {
    double time;
    const Sample *sample, *previous;
  };
  const Sample zero;
  std::vector<Event> events;
  for (const RunHistory &run : runs) {
    const Sample *previous = &zero;
    for (const Sample &sample : run.samples)
      events.push_back({run.start + sample.seconds, &sample, std::exchange(previous, &sample)});
  }
  std::ranges::sort(events, {}, &Event::time);

  RunHistory merged;
  Sample total;
  for (const Event &event : events) {
    total.seconds = clockAt(event.time);
    for (auto [best, blocks] : llvm::zip(total.blocks, event.sample->blocks))
      best = std::max(best, blocks);
    for (auto [sum, count, counted] :
         llvm::zip(total.verdicts, event.sample->verdicts, event.previous->verdicts))
      sum += count - counted;
    merged.add(total);
  }
  return merged.samples;
}

double Timeline::liveUntil() const {
  return runs.empty() ? 0 : std::ranges::max(runs, {}, &RunHistory::liveUntil).liveUntil;
}

double timeNow() {
  return std::chrono::duration<double>(std::chrono::system_clock::now().time_since_epoch()).count();
}

} // namespace lanefuzz
