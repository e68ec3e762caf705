"""Word manuscripts: conversion to TEI before the other stages, and queries after them."""
