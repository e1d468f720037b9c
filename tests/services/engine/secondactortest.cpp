// A second administrator works on the same items between every two stages of a plan's life.

#include "tests/support/secondactor.h"

#include "services/engine/journal.h"
#include "services/operations/preview/preview.h"
#include "services/operations/publishing/publishchange.h"
#include "tests/support/errands.h"
#include "tests/support/readers.h"
#include "tests/support/suite.h"

namespace tw::test {
namespace {

bool concerns(const Step& step, const SecondActor::Work& work) {
    const QStringList ids{step.placeholder, step.item.id};
    return ids.contains(work.id) || (!work.holder.isEmpty() && ids.contains(work.holder));
}

/// One errand, from the sync to the end of its undo.
class Trial {
public:
    explicit Trial(const Errand& errand) : m_errand(errand), m_inputs(errand.prepare(m_scene)), m_actor(m_scene) {
        RC_LOG() << m_errand.title().toStdString() << '\n';
        for (const Parameter& parameter : m_errand.operation().parameters) {
            for (const Record& item : m_inputs.items(parameter.name)) {
                m_inPlay << item.id();
            }
        }
    }

    void run() {
        if (below(2) == 0) {
            m_actor.act(m_inPlay);
        }
        if (m_errand.previewsTheServer) {
            m_actor.forget();
        }
        const auto [planned, refusal] =
            runToEnd(attempt(planOperation(m_scene.site.get(), m_errand.operation(), m_inputs, {})));
        if (refusal) {
            RC_LOG() << refusal->what() << '\n';
            RC_ASSERT(refusal->fault() == Fault::BadInput);
            return;
        }
        if (planned.steps.isEmpty()) {
            return;
        }
        const Plan plan = applyKillAndResume(planned);
        m_actor.act(m_inPlay);
        const Plan undo = applyKillAndResume(m_scene.undoOf(plan.id));
        for (const Step& step : undo.steps) {
            if (step.status == StepStatus::Done && !step.placeholder.isEmpty()) {
                m_actor.follow(step.placeholder, step.item.id);
            }
        }
        for (const SecondActor::Work& lost : lostWork()) {
            // What an undo had to leave alone is still in the journal, or in its backup.
            const bool isKept = std::ranges::any_of(
                undo.steps, [&lost](const Step& step) { return !step.wentWell() && concerns(step, lost); });
            RC_LOG() << QString("lost: %1 %2\n").arg(lost.aspect, lost.value).toStdString();
            RC_ASSERT(isKept);
        }
        works = m_actor.workCount();
        steps = plan.steps + undo.steps;
    }

    qsizetype works = 0;
    QList<Step> steps;

private:
    Plan applyKillAndResume(const Plan& plan) {
        if (plan.steps.isEmpty()) {
            return plan;
        }
        const QString writes = "^(PUT|DELETE|POST(?!.*/auth/))";
        std::stop_source kill;
        const int killAt = below(4);
        // The write at which it is killed arrives or does not; either way no reply comes.
        const Mishap::Kind fate = oneOf<Mishap::Kind>({Mishap::Kind::Drop, Mishap::Kind::LoseReply});
        applyWatched(plan, kill.get_token(), {{.match = writes, .kind = fate, .after = killAt, .edit = [&](Content&) {
                                                   QMetaObject::invokeMethod(qApp,
                                                                             [kill]() mutable { kill.request_stop(); });
                                               }}});
        m_scene.reopen();
        if (const Plan stopped = journalled(plan); std::ranges::any_of(stopped.steps, &Step::isOpen)) {
            applyWatched(m_scene.plan("resume", Inputs().setTexts("PLAN_ID", {plan.id})), {}, {});
        }
        return journalled(plan);
    }

    /// The actor has a turn between the preview and the first send.
    void applyWatched(const Plan& plan, const std::stop_token& kill, const QList<Mishap>& mishaps) {
        Plan previewed = plan;
        for (const QString& name : missingSecrets(plan)) {
            previewed = withSecret(previewed, name, m_inputs.texts(secretInput).value(0, ourPassword));
        }
        previewed = previewPlan(m_scene.database(), previewed);
        for (const Step& step : plan.steps) {
            m_inPlay += step.ids();
        }
        m_actor.act(m_inPlay);
        m_scene.letListsCatchUp();
        const Readers before = readersOnSite(m_scene);
        const QString lossyList =
            below(5) > 0 ? QString()
                         : oneOf<QString>({"projects", "workbooks", "datasources", "views", "users", "groups",
                                           "groupsets", "subscriptions", "dataAlerts", "customviews"});
        RC_LOG() << "  the list that loses a row: " << lossyList.toStdString() << '\n';
        m_scene.server.edit([&lossyList](Content& content) { content.lossyList = lossyList; });
        m_scene.server.setMishaps(mishaps);
        runToEnd(attempt(applyPlan(m_scene.site.get(), previewed, {.patience = {}}, kill)));
        m_scene.server.setMishaps({});
        m_scene.server.edit([](Content& content) { content.lossyList.clear(); });
        // A request that was on its way at the kill must have arrived before the site is looked at.
        runToEnd(sleepFor(Milliseconds(kill.stop_requested() ? 100 : 0), {}));
        const Plan result = journalled(plan);
        for (const Step& step : result.steps) {
            m_inPlay << step.item.id;
            RC_LOG() << QString("%1 %2: %3 %4\n")
                            .arg(statusName(step.status), step.name, step.summary, step.reason)
                            .toStdString();
        }
        requireNoUnannouncedGain(previewed, before, lossyList);
        requireNothingLost(result);
    }

    void requireNoUnannouncedGain(const Plan& previewed, const Readers& before, const QString& lossyList) {
        const AccessChange announced = previewed.access.value_or(AccessChange());
        QSet<QString> known(announced.gainsAny.begin(), announced.gainsAny.end());
        for (const Step& step : previewed.steps) {
            known << step.item.id;
        }
        // What is first published or created is open to whomever they have let into its project.
        if (previewed.undoes.isEmpty() &&
            QStringList{"publish", "project create", "repoint"}.contains(m_errand.command)) {
            known += m_actor.invited();
        }
        // An overwrite that was killed half-way has yet to give the workbook back to its owner.
        for (const Step& step : previewed.steps) {
            if (step.status == StepStatus::Unknown && dynamic_cast<const Publish*>(step.change.get()) != nullptr) {
                known << m_scene.truth(step.item.stream->path.mid(1), step.item.id)["owner/id"];
            }
        }
        // Nobody can name a user whom Tableau does not list.
        if (lossyList == "users") {
            known << m_actor.user();
        }
        const Readers after = readersOnSite(m_scene);
        for (const auto& [item, readers] : after.asKeyValueRange()) {
            // No client can keep Tableau from handing rules to a new project. The preview says so, and it is still
            // empty.
            if (m_scene.truth("projects", item).name().startsWith("Being set up ")) {
                continue;
            }
            // A new sheet of an overwritten workbook is for those who could view the workbook.
            const QString earlier = before.contains(item) ? item : m_scene.truth("views", item)["workbook/id"];
            for (const QString& user : readers - before[earlier] - known) {
                const QString name = m_scene.truth("users", user).name();
                RC_LOG() << name.toStdString() << " gains, and the preview said: " << announced.describe().toStdString()
                         << '\n';
                RC_ASSERT(announced.unsure || name.startsWith("Ours"));
            }
        }
    }

    /// A user who is removed takes along their last sign-in and, as the preview says, all rules that name them.
    QList<SecondActor::Work> lostWork() {
        QList<SecondActor::Work> lost = m_actor.lostWork();
        lost.removeIf([this](const SecondActor::Work& each) {
            return m_errand.command == "user remove" &&
                   (each.aspect == "lastLogin" || each.aspect.contains(m_scene.analyst));
        });
        return lost;
    }

    /// Work may be out of sight only with an item that the plan has backed up, or whose step has yet to end.
    void requireNothingLost(const Plan& plan) {
        m_undoSteps << (plan.undoes.isEmpty() ? m_scene.undoOf(plan.id).steps : QList<Step>());
        for (const SecondActor::Work& lost : lostWork()) {
            RC_LOG() << QString("out of sight: %1 %2\n").arg(lost.aspect, lost.value).toStdString();
            const auto restores = [&lost](const Step& step) {
                return concerns(step, lost) && (!step.placeholder.isEmpty() || !lost.holder.isEmpty());
            };
            const auto isUnderWay = [&lost](const Step& step) {
                return concerns(step, lost) && step.isOpen() && step.mayHaveTakenEffect();
            };
            const bool isInReach =
                std::ranges::any_of(m_undoSteps, restores) || std::ranges::any_of(plan.steps, isUnderWay);
            RC_ASSERT(isInReach);
        }
    }

    Plan journalled(const Plan& plan) const { return loadPlan(m_scene.database(), catalog().types, plan.id); }

    FurnishedScene m_scene;
    Errand m_errand;
    Inputs m_inputs;
    SecondActor m_actor;
    QSet<QString> m_inPlay;
    QList<Step> m_undoSteps;
};

} // namespace

class SecondActorTest : public QObject {
    Q_OBJECT

private slots:
    void noneOfTheirWorkIsLostAndNobodyGainsUnannounced_data() {
        QTest::addColumn<qsizetype>("index");
        for (qsizetype index = 0; index < allErrands().size(); ++index) {
            QTest::newRow(qPrintable(allErrands()[index].title())) << index;
        }
    }

    void noneOfTheirWorkIsLostAndNobodyGainsUnannounced() {
        QFETCH(const qsizetype, index);
        const auto property = [&] {
            // So that the errands do not all get the same draws.
            for (qsizetype skipped = 0; skipped < index; ++skipped) {
                below(2);
            }
            Trial trial(allErrands()[index]);
            trial.run();
            ++m_trials;
            m_works += trial.works;
            m_steps << trial.steps;
        };
        QVERIFY(holds(qEnvironmentVariable("TABWARDEN_CASES", "3").toInt(), property, false));
    }

    /// Neither refusing everything nor an idle actor would pass.
    void theActorWorkedAndThePlansGotThrough() {
        QVERIFY(m_works > m_trials);
        QVERIFY(std::ranges::count(m_steps, StepStatus::Done, &Step::status) > m_trials / 2);
        QVERIFY(std::ranges::count(m_steps, StepStatus::Conflict, &Step::status) > m_trials / 5);
    }

private:
    int m_trials = 0;
    qsizetype m_works = 0;
    QList<Step> m_steps;
};

TABWARDEN_SUITE(SecondActorTest)

} // namespace tw::test

#include "secondactortest.moc"
