#include "bench/core/Command.h"

#include "support/Process.h"

#include <QElapsedTimer>

#include <map>

namespace jibarm::bench {

namespace {

double peakMegabytesOf(const QString &process)
{
    QFile status("/proc/" + process + "/status");
    if (!status.open(QIODevice::ReadOnly))
        return 0;
    return QString(status.readAll()).section("VmHWM:", 1).section("kB", 0, 0).toDouble() / 1024;
}

} // namespace

Command::Result Command::run(bool watchesMemory) const
{
    QProcess process;
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("JIBARM_CACHE", QString::fromStdString(cache));
    process.setProcessEnvironment(environment);
    QStringList words;
    for (const std::string &argument : arguments)
        words << QString::fromStdString(argument);

    QElapsedTimer timer;
    timer.start();
    process.start(QString::fromStdString(program), words);
    std::map<QString, double> peaks;
    while (!process.waitForFinished(watchesMemory ? 1 : -1) && process.state() != QProcess::NotRunning) {
        const QStringList ids = test::childProcesses(process.processId()) << QString::number(process.processId());
        for (const QString &id : ids)
            peaks[id] = std::max(peaks[id], peakMegabytesOf(id));
    }
    Result result{double(timer.nsecsElapsed()) / 1e9, 0, process.readAllStandardOutput().toStdString()};
    if (process.error() != QProcess::UnknownError && process.error() != QProcess::Timedout)
        throw std::runtime_error(program + ": " + process.errorString().toStdString());
    if (process.exitCode() != 0)
        throw std::runtime_error(result.output.substr(0, 2000) + process.readAllStandardError().toStdString());
    for (const auto &[id, peak] : peaks)
        result.peakMegabytes += peak;
    return result;
}

benchmark::internal::Benchmark *addTiming(const std::string &name, const std::function<double(benchmark::State &)> &run)
{
    const auto iterate = [run](benchmark::State &state) {
        while (state.KeepRunning())
            state.SetIterationTime(run(state));
    };
    return addBenchmark(name, iterate)->Iterations(1)->UseManualTime();
}

} // namespace jibarm::bench
