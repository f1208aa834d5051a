import { isLockFile } from '#core/code/trees/generated.ts';
import { anywhere, type Matcher } from '#core/code/trees/names.ts';
import { namesIn } from '#shared/commands/options.ts';

const named = (names: string): Matcher => anywhere(namesIn(names));

export const isTestFile =
  named(`{test,tests,__tests__,spec,specs,e2e}/** *{.,_,-}{test,tests,spec}.* test_* tests.py
  *{Test,Tests,Spec}.*`);

/** No test depends on it. */
export const isProse = named(
  '*.{md,mdx,rst,adoc} {docs,doc}/**/*.{txt,png,jpg,gif,svg} {README,LICENSE,CHANGELOG,AUTHORS,NOTICE}',
);

export const isCiFile =
  named(`.{github,gitea,forgejo}/{workflows,actions}/** .{ci,circleci,buildkite,woodpecker}/** .gitlab/ci/**
  {.gitlab-ci,.travis,.drone,.woodpecker,azure-pipelines,bitbucket-pipelines,cloudbuild,appveyor,.appveyor}.{yml,yaml}
  Jenkinsfile CODEOWNERS`);

/** Those of git and of the agents' hosts, and what sets Telar's own limits. */
export const isHookFile =
  named(`.{husky,githooks,hooks}/** {lefthook,.lefthook,.pre-commit-config,.overcommit}.{yml,yaml,toml}
  .lintstagedrc* lint-staged.config.* .*/hooks/** .*/hooks.json .*/{plugin,plugins}/* .!(vscode)/settings*.json telar.json`);

const isManifest =
  named(`package.json .npmrc .yarnrc* pnpm-workspace.yaml deno.json{,c} requirements*.txt requirements/*.txt
  constraints*.txt pyproject.toml setup.{py,cfg} Pipfile environment.{yml,yaml} Cargo.toml go.{mod,work} Gemfile *.gemspec
  composer.json pom.xml build.gradle{,.kts} libs.versions.toml *.{csproj,fsproj} Directory.Packages.props Package.swift
  Podfile pubspec.yaml mix.exs .gitmodules`);

export const isDependencyFile: Matcher = (path) => isManifest(path) || isLockFile(path);
