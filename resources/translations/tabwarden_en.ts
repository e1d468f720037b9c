<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="en">
<context>
    <name>Tabwarden</name>
    <message numerus="yes">
        <source>%1 owns %Ln item(s). Use `offboard --remove`, which hands them over first.</source>
        <translation>
            <numerusform>%1 owns %Ln item. Use `offboard --remove`, which hands them over first.</numerusform>
            <numerusform>%1 owns %Ln items. Use `offboard --remove`, which hands them over first.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1, %Ln day(s)</source>
        <translation>
            <numerusform>%1, %Ln day</numerusform>
            <numerusform>%1, %Ln days</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln new finding(s)</source>
        <translation>
            <numerusform>%1: %Ln new finding</numerusform>
            <numerusform>%1: %Ln new findings</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1; %Ln undone</source>
        <translation>
            <numerusform>%1; %Ln undone</numerusform>
            <numerusform>%1; %Ln undone</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln SQL query(s)</source>
        <translation>
            <numerusform>%Ln SQL query</numerusform>
            <numerusform>%Ln SQL queries</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln calculation(s)</source>
        <translation>
            <numerusform>%Ln calculation</numerusform>
            <numerusform>%Ln calculations</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln calculation(s), as synced at %1.</source>
        <translation>
            <numerusform>%Ln calculation, as synced at %1.</numerusform>
            <numerusform>%Ln calculations, as synced at %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln cause(s)</source>
        <translation>
            <numerusform>%Ln cause</numerusform>
            <numerusform>%Ln causes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln change(s)</source>
        <translation>
            <numerusform>%Ln change</numerusform>
            <numerusform>%Ln changes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln column(s)</source>
        <translation>
            <numerusform>%Ln column</numerusform>
            <numerusform>%Ln columns</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln conflict(s)</source>
        <translation>
            <numerusform>%Ln conflict</numerusform>
            <numerusform>%Ln conflicts</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln connection(s)</source>
        <translation>
            <numerusform>%Ln connection</numerusform>
            <numerusform>%Ln connections</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln custom view(s)</source>
        <translation>
            <numerusform>%Ln custom view</numerusform>
            <numerusform>%Ln custom views</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln dashboard(s)</source>
        <translation>
            <numerusform>%Ln dashboard</numerusform>
            <numerusform>%Ln dashboards</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln data source(s)</source>
        <translation>
            <numerusform>%Ln data source</numerusform>
            <numerusform>%Ln data sources</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln database(s)</source>
        <translation>
            <numerusform>%Ln database</numerusform>
            <numerusform>%Ln databases</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln day(s)</source>
        <translation>
            <numerusform>%Ln day</numerusform>
            <numerusform>%Ln days</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln day(s) ago</source>
        <translation>
            <numerusform>%Ln day ago</numerusform>
            <numerusform>%Ln days ago</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln done</source>
        <translation>
            <numerusform>%Ln done</numerusform>
            <numerusform>%Ln done</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln event(s)</source>
        <translation>
            <numerusform>%Ln event</numerusform>
            <numerusform>%Ln events</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln failed</source>
        <translation>
            <numerusform>%Ln failed</numerusform>
            <numerusform>%Ln failed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln failed job(s), with %1.</source>
        <translation>
            <numerusform>%Ln failed job, with %1.</numerusform>
            <numerusform>%Ln failed jobs, with %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln failure(s) in a row.</source>
        <translation>
            <numerusform>%Ln failure in a row.</numerusform>
            <numerusform>%Ln failures in a row.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln field(s)</source>
        <translation>
            <numerusform>%Ln field</numerusform>
            <numerusform>%Ln fields</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln finding(s).</source>
        <translation>
            <numerusform>%Ln finding.</numerusform>
            <numerusform>%Ln findings.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln flow field(s)</source>
        <translation>
            <numerusform>%Ln flow field</numerusform>
            <numerusform>%Ln flow fields</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln flow run(s)</source>
        <translation>
            <numerusform>%Ln flow run</numerusform>
            <numerusform>%Ln flow runs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln flow task(s)</source>
        <translation>
            <numerusform>%Ln flow task</numerusform>
            <numerusform>%Ln flow tasks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln flow(s)</source>
        <translation>
            <numerusform>%Ln flow</numerusform>
            <numerusform>%Ln flows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln group set(s)</source>
        <translation>
            <numerusform>%Ln group set</numerusform>
            <numerusform>%Ln group sets</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln group(s)</source>
        <translation>
            <numerusform>%Ln group</numerusform>
            <numerusform>%Ln groups</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln hour(s) ago</source>
        <translation>
            <numerusform>%Ln hour ago</numerusform>
            <numerusform>%Ln hours ago</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln is(are) still running.</source>
        <translation>
            <numerusform>%Ln is still running.</numerusform>
            <numerusform>%Ln are still running.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s)</source>
        <translation>
            <numerusform>%Ln item</numerusform>
            <numerusform>%Ln items</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln job(s)</source>
        <translation>
            <numerusform>%Ln job</numerusform>
            <numerusform>%Ln jobs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln job(s) succeeded.</source>
        <translation>
            <numerusform>%Ln job succeeded.</numerusform>
            <numerusform>%Ln jobs succeeded.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln membership(s)</source>
        <translation>
            <numerusform>%Ln membership</numerusform>
            <numerusform>%Ln memberships</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln min ago</source>
        <translation>
            <numerusform>%Ln min ago</numerusform>
            <numerusform>%Ln min ago</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln month(s) ago</source>
        <translation>
            <numerusform>%Ln month ago</numerusform>
            <numerusform>%Ln months ago</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more warning(s). Export the steps to read them all.</source>
        <translation>
            <numerusform>%Ln more warning. Export the steps to read them all.</numerusform>
            <numerusform>%Ln more warnings. Export the steps to read them all.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln not started</source>
        <translation>
            <numerusform>%Ln not started</numerusform>
            <numerusform>%Ln not started</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln notification(s)</source>
        <translation>
            <numerusform>%Ln notification</numerusform>
            <numerusform>%Ln notifications</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(s)</source>
        <translation>
            <numerusform>%Ln person</numerusform>
            <numerusform>%Ln people</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(s) can view it, but not its workbook, which hides its tabs.</source>
        <translation>
            <numerusform>%Ln person can view it, but not its workbook, which hides its tabs.</numerusform>
            <numerusform>%Ln people can view it, but not its workbook, which hides its tabs.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(s) gain(s) access: %1.</source>
        <translation>
            <numerusform>%Ln person gains access: %1.</numerusform>
            <numerusform>%Ln people gain access: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(s) lose(s) access: %1.</source>
        <translation>
            <numerusform>%Ln person loses access: %1.</numerusform>
            <numerusform>%Ln people lose access: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln project(s)</source>
        <translation>
            <numerusform>%Ln project</numerusform>
            <numerusform>%Ln projects</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln refresh task(s)</source>
        <translation>
            <numerusform>%Ln refresh task</numerusform>
            <numerusform>%Ln refresh tasks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s)</source>
        <translation>
            <numerusform>%Ln row</numerusform>
            <numerusform>%Ln rows</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) so far…</source>
        <translation>
            <numerusform>%Ln row so far…</numerusform>
            <numerusform>%Ln rows so far…</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln schedule(s)</source>
        <translation>
            <numerusform>%Ln schedule</numerusform>
            <numerusform>%Ln schedules</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln sheet(s)</source>
        <translation>
            <numerusform>%Ln sheet</numerusform>
            <numerusform>%Ln sheets</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln started</source>
        <translation>
            <numerusform>%Ln started</numerusform>
            <numerusform>%Ln started</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln step(s)</source>
        <translation>
            <numerusform>%Ln step</numerusform>
            <numerusform>%Ln steps</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln step(s).</source>
        <translation>
            <numerusform>%Ln step.</numerusform>
            <numerusform>%Ln steps.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln subscription(s)</source>
        <translation>
            <numerusform>%Ln subscription</numerusform>
            <numerusform>%Ln subscriptions</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln table(s)</source>
        <translation>
            <numerusform>%Ln table</numerusform>
            <numerusform>%Ln tables</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln unknown</source>
        <translation>
            <numerusform>%Ln unknown</numerusform>
            <numerusform>%Ln unknown</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln user(s)</source>
        <translation>
            <numerusform>%Ln user</numerusform>
            <numerusform>%Ln users</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln view(s)</source>
        <translation>
            <numerusform>%Ln view</numerusform>
            <numerusform>%Ln views</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln virtual connection(s)</source>
        <translation>
            <numerusform>%Ln virtual connection</numerusform>
            <numerusform>%Ln virtual connections</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln virtual table(s)</source>
        <translation>
            <numerusform>%Ln virtual table</numerusform>
            <numerusform>%Ln virtual tables</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln webhook(s)</source>
        <translation>
            <numerusform>%Ln webhook</numerusform>
            <numerusform>%Ln webhooks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln workbook(s)</source>
        <translation>
            <numerusform>%Ln workbook</numerusform>
            <numerusform>%Ln workbooks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln year(s) ago</source>
        <translation>
            <numerusform>%Ln year ago</numerusform>
            <numerusform>%Ln years ago</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Accept %Ln finding(s)</source>
        <translation>
            <numerusform>Accept %Ln finding</numerusform>
            <numerusform>Accept %Ln findings</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Add the tag(s) %1</source>
        <translation>
            <numerusform>Add the tag %1</numerusform>
            <numerusform>Add the tags %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Apply %Ln step(s)</source>
        <translation>
            <numerusform>Apply %Ln step</numerusform>
            <numerusform>Apply %Ln steps</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Downstream: %Ln workbook(s) (%1).</source>
        <translation>
            <numerusform>Downstream: %Ln workbook (%1).</numerusform>
            <numerusform>Downstream: %Ln workbooks (%1).</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Every %Ln minute(s)</source>
        <translation>
            <numerusform>Every %Ln minute</numerusform>
            <numerusform>Every %Ln minutes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>For %Ln file(s): %1</source>
        <translation>
            <numerusform>For %Ln file: %1</numerusform>
            <numerusform>For %Ln files: %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Not certified, and read by %Ln workbook(s).</source>
        <translation>
            <numerusform>Not certified, and read by %Ln workbook.</numerusform>
            <numerusform>Not certified, and read by %Ln workbooks.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Only the first %Ln row(s) is(are) shown.</source>
        <translation>
            <numerusform>Only the first %Ln row is shown.</numerusform>
            <numerusform>Only the first %Ln rows are shown.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Remove the tag(s) %1</source>
        <translation>
            <numerusform>Remove the tag %1</numerusform>
            <numerusform>Remove the tags %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Same formula, %Ln other name(s).</source>
        <translation>
            <numerusform>Same formula, %Ln other name.</numerusform>
            <numerusform>Same formula, %Ln other names.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Same name, %Ln other formula(s).</source>
        <translation>
            <numerusform>Same name, %Ln other formula.</numerusform>
            <numerusform>Same name, %Ln other formulas.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Saved %Ln file(s).</source>
        <translation>
            <numerusform>Saved %Ln file.</numerusform>
            <numerusform>Saved %Ln files.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Saved %Ln row(s) to %1.</source>
        <translation>
            <numerusform>Saved %Ln row to %1.</numerusform>
            <numerusform>Saved %Ln rows to %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Select %Ln step(s)</source>
        <translation>
            <numerusform>Select %Ln step</numerusform>
            <numerusform>Select %Ln steps</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Tags of %Ln item(s)</source>
        <translation>
            <numerusform>Tags of %Ln item</numerusform>
            <numerusform>Tags of %Ln items</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>in %Ln day(s)</source>
        <translation>
            <numerusform>in %Ln day</numerusform>
            <numerusform>in %Ln days</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>in %Ln hour(s)</source>
        <translation>
            <numerusform>in %Ln hour</numerusform>
            <numerusform>in %Ln hours</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>in %Ln min</source>
        <translation>
            <numerusform>in %Ln min</numerusform>
            <numerusform>in %Ln min</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>in %Ln month(s)</source>
        <translation>
            <numerusform>in %Ln month</numerusform>
            <numerusform>in %Ln months</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>in %Ln year(s)</source>
        <translation>
            <numerusform>in %Ln year</numerusform>
            <numerusform>in %Ln years</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln seat(s) had no sign-in for %L1 days.</source>
        <translation>
            <numerusform>%Ln seat had no sign-in for %L1 days.</numerusform>
            <numerusform>%Ln seats had no sign-in for %L1 days.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln seat(s) could be freed or made cheaper.</source>
        <translation>
            <numerusform>%Ln seat could be freed or made cheaper.</numerusform>
            <numerusform>%Ln seats could be freed or made cheaper.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln monthly or unknown schedule(s).</source>
        <translation>
            <numerusform>Left out: %Ln monthly or unknown schedule.</numerusform>
            <numerusform>Left out: %Ln monthly or unknown schedules.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln alert(s)</source>
        <translation>
            <numerusform>%Ln alert</numerusform>
            <numerusform>%Ln alerts</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln collection(s)</source>
        <translation>
            <numerusform>%Ln collection</numerusform>
            <numerusform>%Ln collections</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln label(s)</source>
        <translation>
            <numerusform>%Ln label</numerusform>
            <numerusform>%Ln labels</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>every %Ln hour(s)</source>
        <translation>
            <numerusform>every hour</numerusform>
            <numerusform>every %Ln hours</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>every %Ln minute(s)</source>
        <translation>
            <numerusform>every %Ln minute</numerusform>
            <numerusform>every %Ln minutes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln job(s) failed in this way.</source>
        <translation>
            <numerusform>%Ln job failed in this way.</numerusform>
            <numerusform>%Ln jobs failed in this way.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Every %Ln hour(s)</source>
        <translation>
            <numerusform>Every %Ln hour</numerusform>
            <numerusform>Every %Ln hours</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln connection(s) will lose the password of %1.</source>
        <translation>
            <numerusform>%Ln connection will lose the password of %1.</numerusform>
            <numerusform>%Ln connections will lose the password of %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln draft(s) saved.</source>
        <translation>
            <numerusform>%Ln draft saved.</numerusform>
            <numerusform>%Ln drafts saved.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln cannot be reached.</source>
        <translation>
            <numerusform>%Ln cannot be reached.</numerusform>
            <numerusform>%Ln cannot be reached.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln backup(s), %1 in all.</source>
        <translation>
            <numerusform>%Ln backup, %1 in all.</numerusform>
            <numerusform>%Ln backups, %1 in all.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln workbook(s) is(are) not due yet.</source>
        <translation>
            <numerusform>%Ln workbook is not due yet.</numerusform>
            <numerusform>%Ln workbooks are not due yet.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The workbooks below have not been opened for at least %Ln day(s), and will be archived on {deadline}.

To keep one, open it in Tableau and remove its tag “%1”. Nothing else is needed.</source>
        <translation>
            <numerusform>The workbooks below have not been opened for at least %Ln day, and will be archived on {deadline}.

To keep one, open it in Tableau and remove its tag “%1”. Nothing else is needed.</numerusform>
            <numerusform>The workbooks below have not been opened for at least %Ln days, and will be archived on {deadline}.

To keep one, open it in Tableau and remove its tag “%1”. Nothing else is needed.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln workbook(s), as of the last sync.</source>
        <translation>
            <numerusform>%Ln workbook, as of the last sync.</numerusform>
            <numerusform>%Ln workbooks, as of the last sync.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln refresh task(s) stopped.</source>
        <translation>
            <numerusform>%Ln refresh task stopped.</numerusform>
            <numerusform>%Ln refresh tasks stopped.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Save %Ln draft(s)</source>
        <translation>
            <numerusform>Save %Ln draft</numerusform>
            <numerusform>Save %Ln drafts</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln review(s).</source>
        <translation>
            <numerusform>%Ln review.</numerusform>
            <numerusform>%Ln reviews.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(people) gained access.</source>
        <translation>
            <numerusform>%Ln person gained access.</numerusform>
            <numerusform>%Ln people gained access.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) is(are) left out.</source>
        <translation>
            <numerusform>%Ln item is left out.</numerusform>
            <numerusform>%Ln items are left out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln person(people) today.</source>
        <translation>
            <numerusform>%1: %Ln person today.</numerusform>
            <numerusform>%1: %Ln people today.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln difference(s).</source>
        <translation>
            <numerusform>%Ln difference.</numerusform>
            <numerusform>%Ln differences.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln site(s)</source>
        <translation>
            <numerusform>%Ln site</numerusform>
            <numerusform>%Ln sites</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 is a user of %Ln site(s).</source>
        <translation>
            <numerusform>%1 is a user of %Ln site.</numerusform>
            <numerusform>%1 is a user of %Ln sites.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln seat(s) freed or made cheaper.</source>
        <translation>
            <numerusform>%Ln seat freed or made cheaper.</numerusform>
            <numerusform>%Ln seats freed or made cheaper.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln step(s) is(are) held back.</source>
        <translation>
            <numerusform>%Ln step is held back.</numerusform>
            <numerusform>%Ln steps are held back.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln new user(s) gained all the access that they have: %1.</source>
        <translation>
            <numerusform>%Ln new user gained all the access that they have: %1.</numerusform>
            <numerusform>%Ln new users gained all the access that they have: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) is(are) new.</source>
        <translation>
            <numerusform>%Ln item is new.</numerusform>
            <numerusform>%Ln items are new.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1: %Ln connection(s)</source>
        <translation>
            <numerusform>%1: %Ln connection</numerusform>
            <numerusform>%1: %Ln connections</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln Pulse metric(s)</source>
        <translation>
            <numerusform>%Ln Pulse metric</numerusform>
            <numerusform>%Ln Pulse metrics</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) is(are) left out because the value that the filter tests is unknown.</source>
        <translation>
            <numerusform>%Ln row is left out because the value that the filter tests is unknown.</numerusform>
            <numerusform>%Ln rows are left out because the value that the filter tests is unknown.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln row(s) with no id.</source>
        <translation>
            <numerusform>Left out: %Ln row with no id.</numerusform>
            <numerusform>Left out: %Ln rows with no id.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln row(s) marked to keep.</source>
        <translation>
            <numerusform>Left out: %Ln row marked to keep.</numerusform>
            <numerusform>Left out: %Ln rows marked to keep.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln item(s) that this site does not have, or no longer has.</source>
        <translation>
            <numerusform>Left out: %Ln item that this site does not have, or no longer has.</numerusform>
            <numerusform>Left out: %Ln items that this site does not have, or no longer has.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s).</source>
        <translation>
            <numerusform>%Ln row.</numerusform>
            <numerusform>%Ln rows.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) in %1 ms.</source>
        <translation>
            <numerusform>%Ln row in %1 ms.</numerusform>
            <numerusform>%Ln rows in %1 ms.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Your %Ln saved filter(s) is(are) now under Questions, and kept in %1.</source>
        <translation>
            <numerusform>Your %Ln saved filter is now under Questions, and kept in %1.</numerusform>
            <numerusform>Your %Ln saved filters are now under Questions, and kept in %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln item(s) for which there is nothing to do. To see why, run the command with the id of one of them.</source>
        <translation>
            <numerusform>Left out: %Ln item for which there is nothing to do. To see why, run the command with the id of one of them.</numerusform>
            <numerusform>Left out: %Ln items for which there is nothing to do. To see why, run the command with the id of one of them.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln lost access.</source>
        <translation>
            <numerusform>%Ln lost access.</numerusform>
            <numerusform>%Ln lost access.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>For %Ln item(s), some people&apos;s access is not known, either at that time or now.</source>
        <translation>
            <numerusform>For %Ln item, some people&apos;s access is not known, either at that time or now.</numerusform>
            <numerusform>For %Ln items, some people&apos;s access is not known, either at that time or now.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(people) would gain access.</source>
        <translation>
            <numerusform>%Ln person would gain access.</numerusform>
            <numerusform>%Ln people would gain access.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(people) would lose access.</source>
        <translation>
            <numerusform>%Ln person would lose access.</numerusform>
            <numerusform>%Ln people would lose access.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln user(s) has(have) %1 in their name or email address.</source>
        <translation>
            <numerusform>%Ln user has %1 in their name or email address.</numerusform>
            <numerusform>%Ln users have %1 in their name or email address.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) of %1 does(do) not match any item in the cache.</source>
        <translation>
            <numerusform>%Ln row of %1 does not match any item in the cache.</numerusform>
            <numerusform>%Ln rows of %1 do not match any item in the cache.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>A data source with %Ln field(s). Which fields are used depends on the workbooks that read it.</source>
        <translation>
            <numerusform>A data source with %Ln field. Which fields are used depends on the workbooks that read it.</numerusform>
            <numerusform>A data source with %Ln fields. Which fields are used depends on the workbooks that read it.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln permission rule(s)</source>
        <translation>
            <numerusform>%Ln permission rule</numerusform>
            <numerusform>%Ln permission rules</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln embedded data source(s)</source>
        <translation>
            <numerusform>%Ln embedded data source</numerusform>
            <numerusform>%Ln embedded data sources</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln row(s) of a kind that this command does not apply to.</source>
        <translation>
            <numerusform>Left out: %Ln row of a kind that this command does not apply to.</numerusform>
            <numerusform>Left out: %Ln rows of a kind that this command does not apply to.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln row(s) that an audit marked as accepted or exempt, or has no verdict on.</source>
        <translation>
            <numerusform>Left out: %Ln row that an audit marked as accepted or exempt, or has no verdict on.</numerusform>
            <numerusform>Left out: %Ln rows that an audit marked as accepted or exempt, or has no verdict on.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln row(s) that the audit found unused, but that has(have) been used since.</source>
        <translation>
            <numerusform>Left out: %Ln row that the audit found unused, but that has been used since.</numerusform>
            <numerusform>Left out: %Ln rows that the audit found unused, but that have been used since.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) is(are) new or changed since the site&apos;s files were read. Read the files again.</source>
        <translation>
            <numerusform>%Ln item is new or changed since the site&apos;s files were read. Read the files again.</numerusform>
            <numerusform>%Ln items are new or changed since the site&apos;s files were read. Read the files again.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln owner(s) to notify.</source>
        <translation>
            <numerusform>%Ln owner to notify.</numerusform>
            <numerusform>%Ln owners to notify.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) would benefit from certification.</source>
        <translation>
            <numerusform>%Ln item would benefit from certification.</numerusform>
            <numerusform>%Ln items would benefit from certification.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln workbook(s) reads(read) the same tables through an uncertified data source.</source>
        <translation>
            <numerusform>%Ln workbook reads the same tables through an uncertified data source.</numerusform>
            <numerusform>%Ln workbooks read the same tables through an uncertified data source.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The lineage of %Ln item(s) was taken from files, because the Metadata API has none.</source>
        <translation>
            <numerusform>The lineage of %Ln item was taken from files, because the Metadata API has none.</numerusform>
            <numerusform>The lineage of %Ln items was taken from files, because the Metadata API has none.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) was(were) published by plans after the last sync, so this lineage is out of date until the next sync.</source>
        <translation>
            <numerusform>%Ln item was published by plans after the last sync, so this lineage is out of date until the next sync.</numerusform>
            <numerusform>%Ln items were published by plans after the last sync, so this lineage is out of date until the next sync.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(people) to email.</source>
        <translation>
            <numerusform>%Ln person to email.</numerusform>
            <numerusform>%Ln people to email.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(people) has(have) been emailed.</source>
        <translation>
            <numerusform>%Ln person has been emailed.</numerusform>
            <numerusform>%Ln people have been emailed.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln may or may not have received the email.</source>
        <translation>
            <numerusform>%Ln may or may not have received the email.</numerusform>
            <numerusform>%Ln may or may not have received the email.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Nobody is emailed about %Ln row(s) whose item has been deleted or is not known.</source>
        <translation>
            <numerusform>Nobody is emailed about %Ln row whose item has been deleted or is not known.</numerusform>
            <numerusform>Nobody is emailed about %Ln rows whose item has been deleted or is not known.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(people) is(are) not told about an item that they do not have permission to view.</source>
        <translation>
            <numerusform>%Ln person is not told about an item that they do not have permission to view.</numerusform>
            <numerusform>%Ln people are not told about an item that they do not have permission to view.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(people) is(are) not told about an item, because it is not known whether they have permission to view it.</source>
        <translation>
            <numerusform>%Ln person is not told about an item, because it is not known whether they have permission to view it.</numerusform>
            <numerusform>%Ln people are not told about an item, because it is not known whether they have permission to view it.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Tableau dropped %Ln embedded password(s) when the owner changed. Refreshes that need them fail until they are entered again.</source>
        <translation>
            <numerusform>Tableau dropped %Ln embedded password when the owner changed. Refreshes that need it fail until it is entered again.</numerusform>
            <numerusform>Tableau dropped %Ln embedded passwords when the owner changed. Refreshes that need them fail until they are entered again.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Enter the password(s)…</source>
        <translation>
            <numerusform>Enter the password…</numerusform>
            <numerusform>Enter the passwords…</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The connections of %Ln item(s) could not be read: %1.</source>
        <translation>
            <numerusform>The connections of %Ln item could not be read: %1.</numerusform>
            <numerusform>The connections of %Ln items could not be read: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln step(s) is(are) no longer needed.</source>
        <translation>
            <numerusform>%Ln step is no longer needed.</numerusform>
            <numerusform>%Ln steps are no longer needed.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The password is in place, but %Ln item(s) had been failing and has(have) not been refreshed or run since.</source>
        <translation>
            <numerusform>The password is in place, but %Ln item had been failing and has not been refreshed or run since.</numerusform>
            <numerusform>The password is in place, but %Ln items had been failing and have not been refreshed or run since.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>This overwrites permissions: everything in %Ln project(s) takes the permissions of the locked project %1. Unlocking or moving back does not restore the old permissions. They are saved in the plan history, and Undo restores them.</source>
        <translation>
            <numerusform>This overwrites permissions: everything in %Ln project takes the permissions of the locked project %1. Unlocking or moving back does not restore the old permissions. They are saved in the plan history, and Undo restores them.</numerusform>
            <numerusform>This overwrites permissions: everything in %Ln projects takes the permissions of the locked project %1. Unlocking or moving back does not restore the old permissions. They are saved in the plan history, and Undo restores them.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln workbook(s) of this user would stay in a personal space, out of everybody&apos;s sight. To keep such work in use, choose a project for personal workbooks. On the command line, use --personal-to.</source>
        <translation>
            <numerusform>%Ln workbook of this user would stay in a personal space, out of everybody&apos;s sight. To keep such work in use, choose a project for personal workbooks. On the command line, use --personal-to.</numerusform>
            <numerusform>%Ln workbooks of this user would stay in a personal space, out of everybody&apos;s sight. To keep such work in use, choose a project for personal workbooks. On the command line, use --personal-to.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Add %Ln user(s)</source>
        <translation>
            <numerusform>Add %Ln user</numerusform>
            <numerusform>Add %Ln users</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln viewer(s) has(have) permission to connect to its current data source, but not to the new one: %1.</source>
        <translation>
            <numerusform>%Ln viewer has permission to connect to its current data source, but not to the new one: %1.</numerusform>
            <numerusform>%Ln viewers have permission to connect to its current data source, but not to the new one: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln other step(s) was(were) not sent.</source>
        <translation>
            <numerusform>%Ln other step was not sent.</numerusform>
            <numerusform>%Ln other steps were not sent.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The plan was stopped, and %Ln step(s) was(were) not sent.</source>
        <translation>
            <numerusform>The plan was stopped, and %Ln step was not sent.</numerusform>
            <numerusform>The plan was stopped, and %Ln steps were not sent.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln step(s) did not go through.</source>
        <translation>
            <numerusform>%Ln step did not go through.</numerusform>
            <numerusform>%Ln steps did not go through.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln step(s) was(were) done.</source>
        <translation>
            <numerusform>%Ln step was done.</numerusform>
            <numerusform>%Ln steps were done.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln not sent</source>
        <translation>
            <numerusform>%Ln not sent</numerusform>
            <numerusform>%Ln not sent</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln needed no change</source>
        <translation>
            <numerusform>%Ln needed no change</numerusform>
            <numerusform>%Ln needed no change</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln more step(s) has(have) the same risk.</source>
        <translation>
            <numerusform>%Ln more step has the same risk.</numerusform>
            <numerusform>%Ln more steps have the same risk.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>This user owns %Ln item(s), which would be left with an unlicensed owner. Offboard them to transfer their content to someone else.</source>
        <translation>
            <numerusform>This user owns %Ln item, which would be left with an unlicensed owner. Offboard them to transfer their content to someone else.</numerusform>
            <numerusform>This user owns %Ln items, which would be left with an unlicensed owner. Offboard them to transfer their content to someone else.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>possibly %Ln virtual connection(s) whose project this server does not report</source>
        <translation>
            <numerusform>possibly %Ln virtual connection whose project this server does not report</numerusform>
            <numerusform>possibly %Ln virtual connections whose project this server does not report</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left alone: %Ln workbook(s) whose usage is not known.</source>
        <translation>
            <numerusform>Left alone: %Ln workbook whose usage is not known.</numerusform>
            <numerusform>Left alone: %Ln workbooks whose usage is not known.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln workbook(s) has(have) not been in the archive long enough.</source>
        <translation>
            <numerusform>%Ln workbook has not been in the archive long enough.</numerusform>
            <numerusform>%Ln workbooks have not been in the archive long enough.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left alone: %Ln archived workbook(s) that someone has since opened, changed or exempted.</source>
        <translation>
            <numerusform>Left alone: %Ln archived workbook that someone has since opened, changed or exempted.</numerusform>
            <numerusform>Left alone: %Ln archived workbooks that someone has since opened, changed or exempted.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln workbook(s) that is(are) not stale, cannot be archived, or is(are) already waiting to be archived.</source>
        <translation>
            <numerusform>Left out: %Ln workbook that is not stale, cannot be archived, or is already waiting to be archived.</numerusform>
            <numerusform>Left out: %Ln workbooks that are not stale, cannot be archived, or are already waiting to be archived.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Cancel the waiting period of %Ln workbook(s).</source>
        <translation>
            <numerusform>Cancel the waiting period of %Ln workbook.</numerusform>
            <numerusform>Cancel the waiting period of %Ln workbooks.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Begin the waiting period of %Ln workbook(s), due on %1.</source>
        <translation>
            <numerusform>Begin the waiting period of %Ln workbook, due on %1.</numerusform>
            <numerusform>Begin the waiting period of %Ln workbooks, due on %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Email %1 about %Ln workbook(s), due on %2.</source>
        <translation>
            <numerusform>Email %1 about %Ln workbook, due on %2.</numerusform>
            <numerusform>Email %1 about %Ln workbooks, due on %2.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Draft an email to %1 about %Ln workbook(s), due on %2.</source>
        <translation>
            <numerusform>Draft an email to %1 about %Ln workbook, due on %2.</numerusform>
            <numerusform>Draft an email to %1 about %Ln workbooks, due on %2.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 is used by %Ln workbook(s).</source>
        <translation>
            <numerusform>%1 is used by %Ln workbook.</numerusform>
            <numerusform>%1 is used by %Ln workbooks.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln line(s) is(are) not decided yet. A review can be closed only when every line is decided.</source>
        <translation>
            <numerusform>%Ln line is not decided yet. A review can be closed only when every line is decided.</numerusform>
            <numerusform>%Ln lines are not decided yet. A review can be closed only when every line is decided.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln earlier decision(s) was(were) reversed.</source>
        <translation>
            <numerusform>%Ln earlier decision was reversed.</numerusform>
            <numerusform>%Ln earlier decisions were reversed.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Not counted: %Ln user(s) who was(were) added or given a licence too recently to be called inactive.</source>
        <translation>
            <numerusform>Not counted: %Ln user who was added or given a licence too recently to be called inactive.</numerusform>
            <numerusform>Not counted: %Ln users who were added or given a licence too recently to be called inactive.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln list(s) of permission rules.</source>
        <translation>
            <numerusform>%Ln list of permission rules.</numerusform>
            <numerusform>%Ln lists of permission rules.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(people) opened it in the last %1 days, or gets(get) it by email.</source>
        <translation>
            <numerusform>%Ln person opened it in the last %1 days, or gets it by email.</numerusform>
            <numerusform>%Ln people opened it in the last %1 days, or get it by email.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(people) gets(get) it by a subscription or an alert.</source>
        <translation>
            <numerusform>%Ln person gets it by a subscription or an alert.</numerusform>
            <numerusform>%Ln people get it by a subscription or an alert.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>This excludes %Ln seat(s) with no price.</source>
        <translation>
            <numerusform>This excludes %Ln seat with no price.</numerusform>
            <numerusform>This excludes %Ln seats with no price.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln set(s) of credentials: %L1 with failing refreshes, and %L2 named like a person.</source>
        <translation>
            <numerusform>%Ln set of credentials: %L1 with failing refreshes, and %L2 named like a person.</numerusform>
            <numerusform>%Ln sets of credentials: %L1 with failing refreshes, and %L2 named like a person.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) is(are) refreshed on a schedule but not opened lately, with %L1 runs a week in total.</source>
        <translation>
            <numerusform>%Ln item is refreshed on a schedule but not opened lately, with %L1 runs a week in total.</numerusform>
            <numerusform>%Ln items are refreshed on a schedule but not opened lately, with %L1 runs a week in total.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln extract(s) was(were) used in the last 30 days but not updated in the last 7.</source>
        <translation>
            <numerusform>%Ln extract was used in the last 30 days but not updated in the last 7.</numerusform>
            <numerusform>%Ln extracts were used in the last 30 days but not updated in the last 7.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The sizes exclude %Ln item(s) for which Tableau gave no size.</source>
        <translation>
            <numerusform>The sizes exclude %Ln item for which Tableau gave no size.</numerusform>
            <numerusform>The sizes exclude %Ln items for which Tableau gave no size.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln tagged workbook(s) has(have) no waiting period, which happens when an email fails. Start retiring again to email the owners.</source>
        <translation>
            <numerusform>%Ln tagged workbook has no waiting period, which happens when an email fails. Start retiring again to email the owners.</numerusform>
            <numerusform>%Ln tagged workbooks have no waiting period, which happens when an email fails. Start retiring again to email the owners.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln workbook(s) is(are) due to be archived.</source>
        <translation>
            <numerusform>%Ln workbook is due to be archived.</numerusform>
            <numerusform>%Ln workbooks are due to be archived.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln line(s) of the activity log could not be read; the next sync tries again.</source>
        <translation>
            <numerusform>%Ln line of the activity log could not be read; the next sync tries again.</numerusform>
            <numerusform>%Ln lines of the activity log could not be read; the next sync tries again.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Tableau sent %Ln row(s) that cannot be read. The other rows were saved.</source>
        <translation>
            <numerusform>Tableau sent %Ln row that cannot be read. The other rows were saved.</numerusform>
            <numerusform>Tableau sent %Ln rows that cannot be read. The other rows were saved.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>A retiring campaign is due: %Ln workbook(s)</source>
        <translation>
            <numerusform>A retiring campaign is due: %Ln workbook</numerusform>
            <numerusform>A retiring campaign is due: %Ln workbooks</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Replace in %Ln workbook(s)…</source>
        <translation>
            <numerusform>Replace in %Ln workbook…</numerusform>
            <numerusform>Replace in %Ln workbooks…</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>All %Ln view(s), each in its own file</source>
        <translation>
            <numerusform>All %Ln view, each in its own file</numerusform>
            <numerusform>All %Ln views, each in its own file</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The preview is complete: %Ln row(s).</source>
        <translation>
            <numerusform>The preview is complete: %Ln row.</numerusform>
            <numerusform>The preview is complete: %Ln rows.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The chart leaves out %Ln monthly or unknown schedule(s).</source>
        <translation>
            <numerusform>The chart leaves out %Ln monthly or unknown schedule.</numerusform>
            <numerusform>The chart leaves out %Ln monthly or unknown schedules.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Send %Ln email(s)…</source>
        <translation>
            <numerusform>Send %Ln email…</numerusform>
            <numerusform>Send %Ln emails…</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln did not: see History &gt; Jobs started here.</source>
        <translation>
            <numerusform>%Ln did not: see History &gt; Jobs started here.</numerusform>
            <numerusform>%Ln did not: see History &gt; Jobs started here.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The list also shows %Ln step(s) that will not be sent.</source>
        <translation>
            <numerusform>The list also shows %Ln step that will not be sent.</numerusform>
            <numerusform>The list also shows %Ln steps that will not be sent.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln step(s) has(have) a warning.</source>
        <translation>
            <numerusform>%Ln step has a warning.</numerusform>
            <numerusform>%Ln steps have a warning.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The filter hides %Ln more step(s), which will not be sent.</source>
        <translation>
            <numerusform>The filter hides %Ln more step, which will not be sent.</numerusform>
            <numerusform>The filter hides %Ln more steps, which will not be sent.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The embedded passwords of %Ln database account(s) will be lost. Enter each one to have it embedded again.</source>
        <translation>
            <numerusform>The embedded passwords of %Ln database account will be lost. Enter each one to have it embedded again.</numerusform>
            <numerusform>The embedded passwords of %Ln database accounts will be lost. Enter each one to have it embedded again.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln step(s) has(have) been left out.</source>
        <translation>
            <numerusform>%Ln step has been left out.</numerusform>
            <numerusform>%Ln steps have been left out.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>At least %1; not known for %Ln item(s)</source>
        <translation>
            <numerusform>At least %1; not known for %Ln item</numerusform>
            <numerusform>At least %1; not known for %Ln items</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln refresh(es) is(are) failing for one reason, among them %1</source>
        <translation>
            <numerusform>%Ln refresh is failing for one reason, among them %1</numerusform>
            <numerusform>%Ln refreshes are failing for one reason, among them %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Other people made %Ln other change(s)</source>
        <translation>
            <numerusform>Other people made %Ln other change</numerusform>
            <numerusform>Other people made %Ln other changes</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln thing(s) needs(need) your attention.</source>
        <translation>
            <numerusform>%Ln thing needs your attention.</numerusform>
            <numerusform>%Ln things need your attention.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Tableau site %1: %Ln thing(s) needs(need) attention</source>
        <translation>
            <numerusform>Tableau site %1: %Ln thing needs attention</numerusform>
            <numerusform>Tableau site %1: %Ln things need attention</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln step(s) was(were) not started, or has(have) an unknown result. Resume or undo the plan %1.</source>
        <translation>
            <numerusform>%Ln step was not started, or has an unknown result. Resume or undo the plan %1.</numerusform>
            <numerusform>%Ln steps were not started, or have an unknown result. Resume or undo the plan %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>A retiring campaign is due: %Ln workbook(s) can be archived</source>
        <translation>
            <numerusform>A retiring campaign is due: %Ln workbook can be archived</numerusform>
            <numerusform>A retiring campaign is due: %Ln workbooks can be archived</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1, who owns %Ln item(s), was unlicensed</source>
        <translation>
            <numerusform>%1, who owns %Ln item, was unlicensed</numerusform>
            <numerusform>%1, who owns %Ln items, was unlicensed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The refresh of %1 has failed %Ln time(s) in a row</source>
        <translation>
            <numerusform>The refresh of %1 has failed %Ln time in a row</numerusform>
            <numerusform>The refresh of %1 has failed %Ln times in a row</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The plan left %Ln other connection(s) unchanged.</source>
        <translation>
            <numerusform>The plan left %Ln other connection unchanged.</numerusform>
            <numerusform>The plan left %Ln other connections unchanged.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>That lets in up to %Ln person(people).</source>
        <translation>
            <numerusform>That lets in up to %Ln person.</numerusform>
            <numerusform>That lets in up to %Ln people.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln baseline(s). They hold business data, so remove those that you no longer need.</source>
        <translation>
            <numerusform>%Ln baseline. They hold business data, so remove those that you no longer need.</numerusform>
            <numerusform>%Ln baselines. They hold business data, so remove those that you no longer need.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Waiting %Ln second(s), until Tableau&apos;s cache no longer holds the earlier numbers…</source>
        <translation>
            <numerusform>Waiting %Ln second, until Tableau&apos;s cache no longer holds the earlier numbers…</numerusform>
            <numerusform>Waiting %Ln seconds, until Tableau&apos;s cache no longer holds the earlier numbers…</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln view(s) has(have) changed.</source>
        <translation>
            <numerusform>%Ln view has changed.</numerusform>
            <numerusform>%Ln views have changed.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln view(s) shows(show) the same numbers.</source>
        <translation>
            <numerusform>%Ln view shows the same numbers.</numerusform>
            <numerusform>%Ln views show the same numbers.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Of those, %Ln dashboard(s) was(were) seen only in part.</source>
        <translation>
            <numerusform>Of those, %Ln dashboard was seen only in part.</numerusform>
            <numerusform>Of those, %Ln dashboards were seen only in part.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln view(s) proves(prove) nothing.</source>
        <translation>
            <numerusform>%Ln view proves nothing.</numerusform>
            <numerusform>%Ln views prove nothing.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) has(have) other numbers.</source>
        <translation>
            <numerusform>%Ln row has other numbers.</numerusform>
            <numerusform>%Ln rows have other numbers.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) went.</source>
        <translation>
            <numerusform>%Ln row went.</numerusform>
            <numerusform>%Ln rows went.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln row(s) is(are) new.</source>
        <translation>
            <numerusform>%Ln row is new.</numerusform>
            <numerusform>%Ln rows are new.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>The baseline %1 holds the data of %Ln view(s), as %2 sees it.</source>
        <translation>
            <numerusform>The baseline %1 holds the data of %Ln view, as %2 sees it.</numerusform>
            <numerusform>The baseline %1 holds the data of %Ln views, as %2 sees it.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln view(s) was(were) empty or failed.</source>
        <translation>
            <numerusform>%Ln view was empty or failed.</numerusform>
            <numerusform>%Ln views were empty or failed.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln saved export(s).</source>
        <translation>
            <numerusform>%Ln saved export.</numerusform>
            <numerusform>%Ln saved exports.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) of this export is(are) no longer on the site.</source>
        <translation>
            <numerusform>%Ln item of this export is no longer on the site.</numerusform>
            <numerusform>%Ln items of this export are no longer on the site.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) has(have) not refreshed successfully since a plan changed their credentials, among them %1</source>
        <translation>
            <numerusform>%Ln item has not refreshed successfully since a plan changed their credentials, among them %1</numerusform>
            <numerusform>%Ln items have not refreshed successfully since a plan changed their credentials, among them %1</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Its task had failed %Ln time(s) in a row at the last sync. Run it again to see whether the new credentials work.</source>
        <translation>
            <numerusform>Its task had failed %Ln time in a row at the last sync. Run it again to see whether the new credentials work.</numerusform>
            <numerusform>Its task had failed %Ln times in a row at the last sync. Run it again to see whether the new credentials work.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 (%Ln step(s) left out)</source>
        <translation>
            <numerusform>%1 (%Ln step left out)</numerusform>
            <numerusform>%1 (%Ln steps left out)</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln column(s) that cannot have a label, such as those of custom SQL.</source>
        <translation>
            <numerusform>Left out: %Ln column that cannot have a label, such as those of custom SQL.</numerusform>
            <numerusform>Left out: %Ln columns that cannot have a label, such as those of custom SQL.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left as they are: %Ln column(s) with a sensitivity label of their own.</source>
        <translation>
            <numerusform>Left as they are: %Ln column with a sensitivity label of their own.</numerusform>
            <numerusform>Left as they are: %Ln columns with a sensitivity label of their own.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln item(s) where it is only possible that the data reaches them, through a name in custom SQL.</source>
        <translation>
            <numerusform>Left out: %Ln item where it is only possible that the data reaches them, through a name in custom SQL.</numerusform>
            <numerusform>Left out: %Ln items where it is only possible that the data reaches them, through a name in custom SQL.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln name(s) of calculations, %L1 of them with more than one formula.</source>
        <translation>
            <numerusform>%Ln name of calculations, %L1 of them with more than one formula.</numerusform>
            <numerusform>%Ln names of calculations, %L1 of them with more than one formula.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln field(s) in %1. %2% have a description.</source>
        <translation>
            <numerusform>%Ln field in %1. %2% have a description.</numerusform>
            <numerusform>%Ln fields in %1. %2% have a description.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln group(s) of items with the same tables and nearly the same names of fields or sheets. Their filters and formulas may differ.</source>
        <translation>
            <numerusform>%Ln group of items with the same tables and nearly the same names of fields or sheets. Their filters and formulas may differ.</numerusform>
            <numerusform>%Ln groups of items with the same tables and nearly the same names of fields or sheets. Their filters and formulas may differ.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln sensitive column(s).</source>
        <translation>
            <numerusform>%Ln sensitive column.</numerusform>
            <numerusform>%Ln sensitive columns.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>For %Ln item(s), it is not known how many people have access.</source>
        <translation>
            <numerusform>For %Ln item, it is not known how many people have access.</numerusform>
            <numerusform>For %Ln items, it is not known how many people have access.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln column(s) with a sensitivity label is(are) not in lineage yet. Run a full sync.</source>
        <translation>
            <numerusform>%Ln column with a sensitivity label is not in lineage yet. Run a full sync.</numerusform>
            <numerusform>%Ln columns with a sensitivity label are not in lineage yet. Run a full sync.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 excepts %Ln column(s).</source>
        <translation>
            <numerusform>%1 excepts %Ln column.</numerusform>
            <numerusform>%1 excepts %Ln columns.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%1 matches %Ln column(s).</source>
        <translation>
            <numerusform>%1 matches %Ln column.</numerusform>
            <numerusform>%1 matches %Ln columns.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln person(people) can view it. Row-level security is not taken into account.</source>
        <translation>
            <numerusform>%Ln person can view it. Row-level security is not taken into account.</numerusform>
            <numerusform>%Ln people can view it. Row-level security is not taken into account.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Defined %Ln time(s).</source>
        <translation>
            <numerusform>Defined %Ln time.</numerusform>
            <numerusform>Defined %Ln times.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>In %Ln certified data source(s).</source>
        <translation>
            <numerusform>In %Ln certified data source.</numerusform>
            <numerusform>In %Ln certified data sources.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln input(s)</source>
        <translation>
            <numerusform>%Ln input</numerusform>
            <numerusform>%Ln inputs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln output(s)</source>
        <translation>
            <numerusform>%Ln output</numerusform>
            <numerusform>%Ln outputs</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) is(are) not in lineage, so it is not known what data that content reads: %1. Sync again, or have Tabwarden read the site&apos;s files.</source>
        <translation>
            <numerusform>%Ln item is not in lineage, so it is not known what data that content reads: %1. Sync again, or have Tabwarden read the site&apos;s files.</numerusform>
            <numerusform>%Ln items are not in lineage, so it is not known what data that content reads: %1. Sync again, or have Tabwarden read the site&apos;s files.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln item(s) with no extract.</source>
        <translation>
            <numerusform>Left out: %Ln item with no extract.</numerusform>
            <numerusform>Left out: %Ln items with no extract.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Left out: %Ln flow(s). On the command line, add --flows to run flows too.</source>
        <translation>
            <numerusform>Left out: %Ln flow. On the command line, add --flows to run flows too.</numerusform>
            <numerusform>Left out: %Ln flows. On the command line, add --flows to run flows too.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>There is no room here for %Ln more change(s). Save the check as .csv or .xlsx for every row.</source>
        <translation>
            <numerusform>There is no room here for %Ln more change. Save the check as .csv or .xlsx for every row.</numerusform>
            <numerusform>There is no room here for %Ln more changes. Save the check as .csv or .xlsx for every row.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Saved %Ln exposure(s) in %1.</source>
        <translation>
            <numerusform>Saved %Ln exposure in %1.</numerusform>
            <numerusform>Saved %Ln exposures in %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%L1 of %Ln item(s) mended or deleted, as of the last sync.</source>
        <translation>
            <numerusform>%L1 of %Ln item mended or deleted, as of the last sync.</numerusform>
            <numerusform>%L1 of %Ln items mended or deleted, as of the last sync.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln item(s) may break: Tabwarden can go only by a name, as in custom SQL.</source>
        <translation>
            <numerusform>%Ln item may break: Tabwarden can go only by a name, as in custom SQL.</numerusform>
            <numerusform>%Ln items may break: Tabwarden can go only by a name, as in custom SQL.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Tableau does not know %Ln of the tables and columns: %1.</source>
        <translation>
            <numerusform>Tableau does not know %Ln of the tables and columns: %1.</numerusform>
            <numerusform>Tableau does not know %Ln of the tables and columns: %1.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>A licence campaign is due: %Ln licence(s) can be reclaimed</source>
        <translation>
            <numerusform>A licence campaign is due: %Ln licence can be reclaimed</numerusform>
            <numerusform>A licence campaign is due: %Ln licences can be reclaimed</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Lineage was last synced more than %Ln day(s) ago. Sync, and check again.</source>
        <translation>
            <numerusform>Lineage was last synced more than %Ln day ago. Sync, and check again.</numerusform>
            <numerusform>Lineage was last synced more than %Ln days ago. Sync, and check again.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>What changes in %Ln model(s) is not known, because a catalog lacks it or is out of date: %1. Build the whole project, and run `dbt docs generate` again.</source>
        <translation>
            <numerusform>What changes in %Ln model is not known, because a catalog lacks it or is out of date: %1. Build the whole project, and run `dbt docs generate` again.</numerusform>
            <numerusform>What changes in %Ln models is not known, because a catalog lacks it or is out of date: %1. Build the whole project, and run `dbt docs generate` again.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>%Ln pasted user(s)</source>
        <translation>
            <numerusform>%Ln pasted user</numerusform>
            <numerusform>%Ln pasted users</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Tableau shows no sign-in of yours in the last %Ln day(s), so on {deadline} your site role will become %1.

To keep your present role, sign in to Tableau now. Nothing else is needed.</source>
        <translation>
            <numerusform>Tableau shows no sign-in of yours in the last %Ln day, so on {deadline} your site role will become %1.

To keep your present role, sign in to Tableau now. Nothing else is needed.</numerusform>
            <numerusform>Tableau shows no sign-in of yours in the last %Ln days, so on {deadline} your site role will become %1.

To keep your present role, sign in to Tableau now. Nothing else is needed.</numerusform>
        </translation>
    </message>
</context>
<context>
    <name>tw::TodayPage</name>
    <message numerus="yes">
        <source>Dismiss %Ln row(s) for good? Nothing changes on the site, and the follow-ups of your own plans stay.</source>
        <translation>
            <numerusform>Dismiss %Ln row for good? Nothing changes on the site, and the follow-ups of your own plans stay.</numerusform>
            <numerusform>Dismiss %Ln rows for good? Nothing changes on the site, and the follow-ups of your own plans stay.</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>For %Ln day(s)</source>
        <translation>
            <numerusform>For %Ln day</numerusform>
            <numerusform>For %Ln days</numerusform>
        </translation>
    </message>
    <message numerus="yes">
        <source>Dismissed %Ln row(s).</source>
        <translation>
            <numerusform>Dismissed %Ln row.</numerusform>
            <numerusform>Dismissed %Ln rows.</numerusform>
        </translation>
    </message>
</context>
</TS>
